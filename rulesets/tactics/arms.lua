-- Which weapon to use, and getting it in hand.
local tactics = rules.module("tactics")

---Declares a stat for the first weapon, held or else carried, that passes a test.
---@param name string
---@param test fun(weapon: Entry, c: Combatant): boolean
local function first_weapon(name, test)
  tactics:stat(name, {
    type = "weapon",
    hidden = true,
    derive = function(c)
      for _, items in ipairs({ c.held, c.carried }) do
        for _, item in ipairs(items) do
          local weapon = rules.find("weapon", item)
          if weapon and test(weapon, c) then
            return weapon
          end
        end
      end
    end,
  })
end

---@param weapon Entry?
---@return boolean
local function for_melee(weapon)
  return weapon ~= nil and not weapon.shoots and not weapon.breaks
end

---@param c Combatant
---@return integer
local function melee_weapons(c)
  local count = 0
  for _, item in ipairs(c:items()) do
    count = count + (for_melee(rules.find("weapon", item)) and 1 or 0)
  end
  return count
end

first_weapon("sidearm", for_melee)
first_weapon("launcher", function(weapon)
  return weapon.shoots
end)
-- Nobody throws away the last thing that it could fight with.
first_weapon("spare_missile", function(weapon, c)
  return weapon.thrown and (weapon.breaks or melee_weapons(c) > 1)
end)

---Gets a weapon in hand, and any other out of it.
---@param c Combatant
---@param weapon Entry
---@return boolean ready
local function wield(c, weapon)
  if c:holds(weapon) then
    return true
  end
  local verb = c:is("engaged") and "drop" or "sheathe"
  for _, item in ipairs(c.held) do
    if not c:try(verb, item) then
      return false
    end
  end
  return c:try("draw", weapon.name) ~= nil
end

---@param c Combatant
local function pick_one_up(c)
  local spots = c.hex and field.within(c.hex, 1) or { false }
  for _, at in ipairs(spots) do
    for _, item in ipairs(field.ground(at or nil)) do
      if for_melee(rules.find("weapon", item)) then
        return c:try("grab", item)
      end
    end
  end
end

---Finds something better than fists, if there is anything.
---@param c Combatant
local function arm_for_melee(c)
  if c.melee_weapon or c:stored("damage") then
    return
  elseif c.sidearm then
    wield(c, c.sidearm)
  elseif c.class ~= "" then
    if c.weapon and c:is("engaged") then
      c:try("drop", c.weapon.name)
    end
    pick_one_up(c)
  end
end

return { wield = wield, arm_for_melee = arm_for_melee }
