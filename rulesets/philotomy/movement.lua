-- Moving by halves, and stopping on contact.
-- Ours: a full move with no map, and any retreat, may be made whole in the first half.
local philotomy = rules.module("philotomy")

-- So high that a path goes round any foe that it can.
local CONTACT_TOLL = 100

philotomy:stat("halves", { about = "in how many halves of the round it has moved", default = 0, lasts = "round", hidden = true })
philotomy:stat("last_half", { about = "the latest of them", default = 0, lasts = "round", hidden = true })
philotomy:stat("half_hexes", { about = "how far it has moved in that half", default = 0, lasts = "round", hidden = true })
philotomy:stat("halted", { about = "it became engaged this round", default = false, lasts = "round", hidden = true })
philotomy:stat("backed_from", { about = "the foes that it left this round", type = "combatants", lasts = "round", hidden = true })

---@param c Combatant
---@return string
local function next_move(c)
  for number, step in ipairs(fight.steps()) do
    if number > fight.step and step.half and step.order and rules.among(c.side, step.order) then
      return "side " .. c.side .. " moves in step " .. number
    end
  end
  return fight.step < 2 and "moving begins in step 4, after initiative" or "side " .. c.side .. " moves again next round"
end

philotomy:rule("Move in your side's step", "action", { started = true, free = false, kind = "move" }, function(e)
  local c = e.actor
  if e.verb == "charge" and c.impetus and fight.step_field("name") == "melee" then
    return -- all that is left of the charge is its blow
  elseif not (fight.step_field("half") and c:is("acting")) then
    e:refuse("{actor} cannot move in step {1}; {2}", fight.step, next_move(c))
  elseif c.halted and (c.halves > 0 or c:is("engaged")) then
    e:refuse("{actor} became engaged this round, and stops; from the next, {actor} can withdraw or retreat")
  end
end)

--- Whoever becomes engaged stops for the round.
philotomy:rule("Contact stops a mover", "engage", { started = true }, function(e)
  e.actor.halted = true
  e.target.halted = e.target.halted or e.target:count("engaged_foes") == 1
end)

philotomy:rule("Going round foes", "route", { started = true, actor = "not engaged" }, function(e)
  e:add("toll", CONTACT_TOLL)
end)

philotomy:rule("No running past a foe", "move", { started = true, free = false, passing = true }, function(e)
  e:refuse("{actor} would be engaged at {contact}, and must stop there")
end)

---The hexes that c may still move in this half.
---@param c Combatant
---@return integer
local function left_in_half(c)
  local used = c.last_half == fight.step_field("half") and c.half_hexes or 0
  return math.max(math.min(math.ceil(c.speed / 2) - used, c.speed - c.hexes_moved), 0)
end

---@param e Record
---@param half integer
local function check_pace(e, half)
  local c = e.actor
  if c.halves == 2 or c.last_half == half then
    e:refuse(
      "{actor} has made a {1} move; {2}",
      c.halves == 2 and "full" or "half",
      c.halves == 2 and "the next is next round" or next_move(c)
    )
  elseif half == 2 and e.pace == "full" then
    e:refuse('only a half move is left in this round: "{actor} {1}"', e.leaving[1] and "withdraws" or "moves half")
  end
end

---@param e Record
---@param whole boolean it takes both halves at once
local function check_hexes(e, whole)
  local c = e.actor
  local left = whole and c.speed - c.hexes_moved or left_in_half(c)
  if e.hexes > left then
    local more = not whole and e.leaving[1] and fight.step_field("half") == 1 and 'to go farther, "retreat"' or next_move(c)
    e:refuse("that is {hexes:hex/hexes}, and {actor} has {1} left in this {2}; {3}", left, whole and "round" or "half", more)
  end
end

--- A move of 12" is 8 hexes, 4 to a half, and a charge is {core.charge_move} moves; moving in both halves is a full move.
philotomy:rule("Half a move at a time", "move", { started = true, free = false }, function(e)
  local c, half = e.actor, fight.step_field("half") or 1
  local whole = half == 1 and (e.pace == "full" or e.verb == "retreat")
  if e.pace then
    check_pace(e, half)
  else
    check_hexes(e, whole)
  end
  if c.last_half ~= half then
    c.halves, c.last_half, c.half_hexes = math.min(c.halves + 1, 2), half, 0
  end
  c.halves, c.half_hexes = whole and 2 or c.halves, c.half_hexes + e.hexes
  c.backed_from = c.backed_from or e.leaving[1] and e.leaving
end)

philotomy:rule("A charge strikes in the melee step", "charge", { started = true }, function(e)
  e:set("delayed", true)
  if fight.step_field("half") == 1 then
    e:set("leg", left_in_half(e.actor))
  end
end)

philotomy:rule("A braced blow is the round's blow", "attack", { started = true, in_passing = true, attacker = "braced" }, function(e)
  if e.target.impetus then
    e.attacker.blows = e.attacker.blows + 1
  end
end)
