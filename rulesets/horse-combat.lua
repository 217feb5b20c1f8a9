-- Riders have the better of those on foot, and a lance at the charge is deadly, but a rider can be thrown.
-- All of this is ours, in the spirit of Chgowiz's rules, whose text was not found. It is built on Chainmail, AD&D and OSRIC.
local horse = rules.module("horse-combat", "Riders, lances, horse archers and falls.")
horse:credit("Ours, after Chgowiz, Chainmail, AD&D and OSRIC")

horse:option("rider_bonus", 1, "added to a rider's blow at someone on foot")
horse:option("foot_penalty", 1, "taken from a blow at a rider by someone on foot")
horse:option("moving_penalty", 2, "taken from a shot from a mount that has moved")
horse:option("untrained_penalty", 2, "taken from every attack from an untrained mount")
horse:option("lance_multiplier", 2, "what a mounted charge multiplies a lance's dice by")
horse:option("fall", "1d6", "the damage of being thrown")

local saddle = rules.include("horse-combat/saddle.lua")

horse:stat("untrained", false, "as a mount, it is not trained for war")

-- stylua: ignore
local HORSES = {
  -- name              hd     move damage
  { "light warhorse",  "2",   24,  "1d4/1d4" },
  { "medium warhorse", "2+2", 18,  "1d6/1d6/1d3" },
  { "heavy warhorse",  "3+3", 15,  "1d8/1d8/1d3" },
  { "riding horse",    "2",   24,  "1d3", untrained = true },
}
for _, row in ipairs(HORSES) do
  horse:entry("monster", row[1], { hd = row[2], move = row[3], damage = row[4], ac = 7, size = "large", untrained = row.untrained })
end

---@param c Combatant
---@return boolean
local function on_foot(c)
  return not (c:is("mounted") or c.rider)
end

--- In melee a rider has {rider_bonus:+} against those on foot.
horse:rule("Rider against foot", "attack", { attacker = "mounted", melee = true }, function(e)
  e:add("bonus", on_foot(e.target) and horse.options.rider_bonus or 0)
end)

--- In melee those on foot have {foot_penalty:-} against a rider, but not against the mount.
horse:rule("Foot against a rider", "attack", { target = "mounted", melee = true }, function(e)
  e:add("bonus", on_foot(e.attacker) and -horse.options.foot_penalty or 0)
end)

--- Shooting from a mount that has moved this round is at {moving_penalty:-}.
horse:rule("Shooting on the move", "attack", { attacker = "steed", missile = true }, function(e)
  e:add("bonus", e.attacker.steed.hexes_moved > 0 and -horse.options.moving_penalty or 0)
end)

--- Every attack from a mount that is not trained for war is at {untrained_penalty:-}.
horse:rule("An untrained mount", "attack", { attacker = "steed" }, function(e)
  e:add("bonus", e.attacker.steed.untrained and -horse.options.untrained_penalty or 0)
end)

--- A warhorse makes attacks of its own, except in a charge.
horse:rule("A warhorse fights", "action", { actor = "rider", kind = "melee" }, function(e)
  if e.actor.untrained then
    e:refuse("{actor} is not trained for war, and fights only when nobody rides it")
  elseif e.actor.rider:is("charging") then
    e:refuse("{actor} is carrying {actor.rider} in a charge, and can attack next round")
  end
end)

---@param e Record
---@return boolean
local function charging_lance(e)
  return e.melee and e.attacker.impetus and e.weapon ~= nil and e.weapon.family == "lance"
end

--- In a mounted charge a lance multiplies its dice by {lance_multiplier}, but not its bonuses.
horse:rule("Lance at the charge", "damage", { attacker = "mounted" }, function(e)
  if charging_lance(e) then
    e:multiply("dice", horse.options.lance_multiplier)
  end
end)

---@param rider Combatant
local function throw(rider)
  fight.report("condition", "{1} is thrown, and lies prone.", rider)
  saddle.unseat(rider)
  rider:give("prone")
  rider.impetus = false
  fight.run("hurt", rider, rider:roll(horse.options.fall, "fall"))
end

--- A rider hit by a critical, a charging lance or a braced weapon saves against stone, or is thrown for {fall} and lies prone.
horse:rule("Keeping the saddle", "hit", { target = "mounted" }, function(e)
  local braced = e.melee and e.attacker:is("braced") and e.target.impetus and e.weapon ~= nil and e.weapon.braces
  if e.critical or braced or charging_lance(e) then
    e:say("The blow may throw {target}.")
    if not e.target:act("save", { peril = "stone" }).success then
      throw(e.target)
    end
  end
end)

--- A rider whose mount goes down is always thrown.
horse:rule("A mount goes down", "down", { target = "rider" }, function(e)
  throw(e.target.rider)
end)

horse:rule("A rider goes down", "down", { target = "mounted" }, function(e)
  e:say("{target} slides from the saddle.")
  saddle.unseat(e.target)
end)
