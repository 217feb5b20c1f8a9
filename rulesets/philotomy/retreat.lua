-- A half move out of melee is safe, and more is a retreat. Ours: every foe left behind has the free attack.
local philotomy = rules.module("philotomy")

philotomy:option("retreat_bonus", 2, "added to the free attack on someone who retreats")

philotomy:stat("retreating", { default = false, lasts = "round", hidden = true })

---Lets each foe that the mover left strike at its back.
---@param e Record
local function parting_blows(e)
  local c, was_able = e.actor, not e.actor:is("helpless")
  c.retreating = true
  for _, foe in ipairs(rules.present(c.backed_from)) do
    if c:standing() and not foe:is("helpless") then
      e:say("{actor} is retreating, so {1} has a free attack.", foe)
      foe:try("attack", { target = c, free = true, in_passing = true })
    end
  end
  if was_able and c:is("helpless") then
    e:cancel()
  end
end

--- From a later round a half move disengages; more is a retreat, which gives the foe a free attack at {retreat_bonus:+} with no
--- shield.
philotomy:procedure("Retreat", "move", { started = true, free = false, actor = "backed_from" }, function(e)
  if not e.actor.retreating and (e.actor.halves == 2 or e.verb == "retreat") then
    parting_blows(e)
  end
end)

philotomy:rule("A fleeing back", "attack", { in_passing = true, target = "retreating" }, function(e)
  e:add("bonus", philotomy.options.retreat_bonus)
  e:add("ac", e.target.shield_ac)
end)
