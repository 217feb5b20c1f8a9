-- Mounting and dismounting. The pair shares a hex, moves at the mount's rate and acts on the rider's initiative.
local horse = rules.module("horse-combat")

-- The referee may take the condition away by hand, so it has the last word.
horse:stat("last_mounted", { type = "combatant", hidden = true })
horse:stat("steed", {
  about = "what it rides",
  type = "combatant",
  hidden = true,
  derive = function(c)
    return c:is("mounted") and c.last_mounted or nil
  end,
})

---@param rider Combatant
local function unseat(rider)
  local mount = rider.last_mounted
  if mount and mount.mounted_by == rider then
    mount.mounted_by = nil
  end
  rider.last_mounted = nil
  rider:take("mounted")
end

---@param e Record
local function check_mount(e)
  local actor, mount = e.actor, e.target
  if actor.steed or actor.rider then
    e:refuse(actor.steed and "{actor} is riding {actor.steed}, and must dismount first" or "{actor} is carrying {actor.rider}")
  elseif mount == actor or mount.class ~= "" or mount.steed or not mount:standing() then
    e:refuse("{target} cannot be ridden; a mount is a standing creature with no class")
  elseif mount.rider then
    e:refuse("{target} is carrying {target.rider}, who must dismount first")
  elseif actor:is("prone") then
    e:refuse("{actor} is prone, and must stand first")
  elseif (actor:distance(mount) or 0) > 1 then
    e:refuse("{target} is {1} hexes away; {actor} must first move beside it", actor:distance(mount))
  end
end

---Notes that two have closed. It fires no "engage", since mounting spoils no spell and stops nobody.
---@param c Combatant
---@param foe Combatant
---@return boolean is_new
local function entangle(c, foe)
  return c.side ~= foe.side and c:insert("closed_with", foe) and foe:insert("closed_with", c)
end

---With no map, whoever has closed with one of the pair has closed with both.
---@param from Combatant
---@param to Combatant
local function share_foes(from, to)
  for _, foe in ipairs(rules.present(from.closed_with)) do
    entangle(to, foe)
  end
end

horse:action("mount <target>", "Gets into the saddle.", { kind = "item" }, function(e)
  local actor, mount = e.actor, e.target
  check_mount(e)
  unseat(actor)
  if mount.mounted_by then
    unseat(mount.mounted_by)
  end
  actor.last_mounted, mount.mounted_by = mount, actor
  actor:give("mounted")
  actor.hex = mount.hex or actor.hex
  mount.hex = actor.hex
  e:report("mount", "{actor} mounts {target}.")
  if mount.side ~= actor.side then
    mount.side = actor.side
    e:say("...{target} joins side {actor.side}.")
  end
  if fight.started and mount:stored("initiative") then
    mount.initiative = actor.initiative
  end
  share_foes(mount, actor)
  share_foes(actor, mount)
end)

horse:action("dismount", "Gets down from the saddle.", { kind = "item" }, function(e)
  if not e.actor:is("mounted") then
    e:refuse('{actor} is on foot; "{actor} mounts NAME" gets into the saddle')
  end
  unseat(e.actor)
  e:report("mount", "{actor} dismounts.")
end)

--- Rider and mount share a hex, move at the mount's rate and act on the rider's initiative.
horse:rule("At the mount's rate", "speed", { actor = "steed" }, function(e)
  e:set("inches", e.actor.steed.rate)
end)

horse:rule("The rider holds the reins", "action", { actor = "rider", kind = "move" }, function(e)
  e:refuse("{actor} goes where {actor.rider} rides it; move {actor.rider} instead")
end)

horse:rule("A helpless mount stands still", "action", { actor = "steed", kind = "move" }, function(e)
  if e.actor.steed:is("helpless") then
    e:refuse("{actor.steed} cannot move; {actor} can dismount and walk")
  end
end)

horse:rule("The mount goes too", "moved", { actor = "steed" }, function(e)
  local mount = e.actor.steed
  mount.hex, mount.hexes_moved = e.actor.hex, mount.hexes_moved + e.hexes
  if e.verb == "withdraw" or e.verb == "retreat" then
    for _, foe in ipairs(rules.present(mount.closed_with)) do
      foe:delete("closed_with", mount)
    end
    mount.closed_with = nil
  end
end)

horse:rule("The rider goes too", "moved", { actor = "rider" }, function(e)
  e.actor.rider.hex = e.actor.hex
end)

horse:rule("The pair is engaged together", "engage", function(e)
  local actor, target = e.actor, e.target
  if actor.hex and target.hex then
    return
  end
  local partner = actor.steed or actor.rider
  if partner and entangle(partner, target) then
    rules.fire("engage", partner, target)
  end
  partner = target.steed or target.rider
  if partner and entangle(actor, partner) then
    rules.fire("engage", actor, partner)
  end
end)

horse:rule("The pair is parted", "leave", function(e)
  local rider = e.actor.rider or e.actor
  if rider.steed then
    unseat(rider)
  end
end)

return { unseat = unseat }
