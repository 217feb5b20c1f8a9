-- Automatic play. Every choice here is ours.
local tactics = rules.module("tactics", "Plays for combatants: auto, auto round, auto fight.")
tactics:fills("tactics")

tactics:option("rounds", 100, "rounds after which auto fight calls a draw")

tactics:result("winner", "text", "the side that won under auto fight; empty for a draw")
tactics:result("rounds", "number", "the round in which that fight ended")

---@param c Combatant
local function play(c)
  local foe = c.foe
  if not c:opposes(foe, "fleeing") then
    foe = c:nearest_foe("fleeing")
  end
  if foe then
    c:try("attack", foe)
  end
end

tactics:command("auto fight", "Plays to the end.", function(e)
  if not fight.started then
    fight.run("start")
  end
  local final = fight.round + tactics.options.rounds - 1
  while fight.round <= final do
    fight.each_actor(play, "helpless", "fleeing")
    if fight.sides_left("fleeing") < 2 then
      break
    end
    fight.run("next")
  end
  e.winner, e.rounds = "", math.min(fight.round, final)
  for _, c in ipairs(fight.sides_left("fleeing") == 1 and fight.combatants("standing") or {}) do
    if not c:is("fleeing") then
      e.winner = c.side
    end
  end
  e:report("summary", e.winner == "" and "A draw, after {rounds:round}." or "Side {winner} wins in round {rounds}.")
end)
