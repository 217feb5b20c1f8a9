-- Rates of fire against movement. The table binds both ways, so one test serves for a shot and for a move:
-- all that the combatant has done this round must fit a cell.
-- Ours: standing allows whatever a half move does; a crossbow starts the fight loaded.
local philotomy = rules.module("philotomy")

local ONCE = { "3", "6", "9" }
local TWICE = { "3", "6", "9", "3 9", "6 9" }
local EARLY_OR_LATE = { "3", "9" }

-- Each cell lists what a round may hold: shots by their step, and reloads.
local RATES = {
  bow = { standing = TWICE, half = EARLY_OR_LATE, full = {}, charge = {} },
  ["split-move bow"] = { standing = TWICE, half = ONCE, full = { "6" }, charge = {} },
  sling = { standing = ONCE, half = EARLY_OR_LATE, full = {}, charge = {} },
  crossbow = {
    standing = { "3", "6", "9", "reload", "3 reload", "6 reload", "reload 6", "reload 9" },
    half = { "3", "9", "reload" },
    full = { "reload" },
    charge = {},
  },
  ["heavy crossbow"] = {
    standing = { "3", "6", "9", "reload", "3 reload", "6 reload", "reload 6", "reload 9" },
    half = EARLY_OR_LATE,
    full = {},
    charge = {},
  },
  ["thrown weapon"] = { standing = ONCE, half = ONCE, full = ONCE, charge = ONCE },
  ["light thrown weapon"] = { standing = TWICE, half = TWICE, full = TWICE, charge = ONCE },
}

local PACES = { [0] = "standing", "half", "full" }

philotomy:stat("split_move", {
  about = "it can shoot a bow on the move, as elves and riders do",
  type = "flag",
  derive = function(c)
    return c:is("mounted") or rules.same(c.race, "elf") or rules.among("elf", rules.split(c.class, "/"))
  end,
})
philotomy:stat("volleys", { about = "its shots and reloads this round", default = "", lasts = "round", hidden = true })
philotomy:stat("rate_rows", { about = "the rows that they were made under", type = "list", lasts = "round", hidden = true })
philotomy:stat("unloaded", { about = "its crossbow has been shot", default = false, lasts = "fight", hidden = true })

---@param c Combatant
---@param weapon Entry
---@return string
local function row_for(c, weapon)
  if not weapon.shoots then
    return weapon.light and "light thrown weapon" or "thrown weapon"
  elseif weapon.family == "crossbow" then
    return weapon.heavy and "heavy crossbow" or "crossbow"
  elseif weapon.family == "bow" then
    return c.split_move and "split-move bow" or "bow"
  end
  return "sling"
end

---@param c Combatant
---@return string
local function pace_of(c)
  return c:is("charging") and "charge" or PACES[c.halves]
end

---The first row under which a round like this is not allowed.
---@param c Combatant
---@param volleys string
---@param pace string
---@return string?
local function broken_row(c, volleys, pace)
  for _, row in ipairs(c.rate_rows) do
    if not rules.among(volleys, RATES[row][pace]) then
      return row
    end
  end
end

---@param c Combatant
---@param deed string|integer
---@return string
local function with_deed(c, deed)
  return (c.volleys == "" and "" or c.volleys .. " ") .. deed
end

---What c has done this round, as in "shot in step 3 and made a half move".
---@param c Combatant
---@param pace string
---@return string[]
local function story(c, pace)
  local deeds = {}
  for deed in c.volleys:gmatch("%w+") do
    deeds[#deeds + 1] = deed == "reload" and "reloaded" or "shot in step " .. deed
  end
  if pace ~= "standing" then
    deeds[#deeds + 1] = pace == "charge" and "charged" or "made a " .. pace .. " move"
  end
  return deeds[1] and deeds or { "has not moved" }
end

---When c could next shoot, as in "again in step 9".
---@param c Combatant
---@param pace string
---@return string
local function next_shot(c, pace)
  local again = c.volleys:find("%d") and "again " or ""
  for number, step in ipairs(fight.steps()) do
    if number > fight.step and step.name == "missiles" and not broken_row(c, with_deed(c, number), pace) then
      return again .. "in step " .. number
    end
  end
  return again .. "next round"
end

---Refuses a shot or a spell outside the missile steps.
---@param e Record
local function check_step(e)
  if fight.step_field("name") ~= "missiles" then
    e:refuse('missiles and spells are in steps 3, 6 and 9, and this is step {1}; "next to missiles" goes to the next', fight.step)
  elseif fight.step_field("unengaged") and e.actor:is("engaged") then
    e:refuse("step 9 is for the unengaged; {actor} is engaged with {actor.engaged_foes}, and can strike in step 10")
  end
end

philotomy:rule("The missile steps", "action", { started = true, free = false, kind = { "missile", "spell" } }, check_step)

--- Standing, a bow shoots twice (in step 3 or 6, then 9) and a sling once; with a half move each shoots once, in 3 or 9; daggers
--- and javelins are thrown twice, and other weapons once, whatever the move.
philotomy:rule("Rate of fire", "attack", { started = true, free = false, missile = true }, function(e)
  local c = e.attacker
  local pace, volleys = pace_of(c), with_deed(c, fight.step)
  c:insert("rate_rows", row_for(c, e.weapon))
  local row = broken_row(c, volleys, pace)
  if row then
    e:refuse("{attacker} {1}; a {2} {3} {4}", story(c, pace), row, e.thrown and "flies" or "shoots", next_shot(c, pace))
  end
  c.volleys = volleys
  if e.weapon.family == "crossbow" then
    if c.unloaded then
      e:refuse('{attacker} must first reload the {weapon}: "{attacker} loads"')
    end
    c.unloaded = true
  end
end)

--- A crossbow shoots and reloads when standing, does one of them with a half move, and only reloads with a full move.
philotomy:rule("Reloading", "acted", { started = true, free = false, kind = "load" }, function(e)
  local c = e.actor
  if not (e.weapon and e.weapon.family == "crossbow") then
    return
  end
  local pace, volleys = pace_of(c), with_deed(c, "reload")
  c:insert("rate_rows", row_for(c, e.weapon))
  if broken_row(c, volleys, pace) then
    local when = e.weapon.heavy and "in a round with no move" or "next round"
    e:refuse("{actor} {1}; the {weapon} can be reloaded {2}", story(c, pace), c.halves > 0 and when or "next round")
  end
  c.volleys, c.unloaded = volleys, false
end)

--- A shot already taken limits the move that follows.
philotomy:rule("A shot limits the move", "move", { started = true, free = false, actor = "volleys" }, function(e)
  local c = e.actor
  local pace = pace_of(c)
  local row = broken_row(c, c.volleys, pace)
  if row then
    local most = not broken_row(c, c.volleys, "full") and "a full move" or not broken_row(c, c.volleys, "half") and "a half move"
    local allowed = most and "at most " .. most .. (pace == "charge" and " and no charge" or "") or "no move until next round"
    e:refuse("{actor} {1}; with a {2}, that allows {3}", story(c, "standing"), row, allowed)
  end
end)
