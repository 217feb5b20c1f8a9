-- The weapons.
local core = rules.module("core")

core:category("weapon", "something to strike or shoot with", {
  { "damage", "dice", "against the small and man-sized", default = "1d6" },
  { "large", "dice", "against the large and huge, if it differs" },
  { "family", "text", "axe, blade, club, spear, pole arm, lance, sling, bow or crossbow", default = "" },
  { "hands", "number", "how many hands it takes", default = 1 },
  { "reach", "number", "in hexes", default = 1 },
  { "range", "list", "short, medium and long, in inches" },
  { "thrown", "flag", "it can be thrown" },
  { "shoots", "flag", "it is shot, and is no use in melee" },
  { "light", "flag", "two can be thrown in a round" },
  { "heavy", "flag", "it is slow to reload" },
  { "breaks", "flag", "it is thrown once, and is no use in melee" },
}, { items = true })

---@param name string
---@param family string
---@param damage string
---@param large string
---@param more? table
---@param aliases? string[]
local function weapon(name, family, damage, large, more, aliases)
  core:entry("weapon", name, { family = family, damage = damage, large = large }, aliases)
  core:entry("weapon", name, more or {})
end

local TOSS = { 1, 2, 3 }

weapon("dagger", "blade", "1d4", "1d3", { thrown = true, light = true, range = TOSS }, { "knife" })
weapon("hand axe", "axe", "1d6", "1d4", { thrown = true, range = TOSS }, { "axe", "hatchet" })
weapon("battle axe", "axe", "1d8", "1d8", { hands = 2 })
weapon("hammer", "club", "1d4+1", "1d4", { thrown = true, range = TOSS }, { "war hammer" })
weapon("club", "club", "1d6", "1d3")
weapon("mace", "club", "1d6+1", "1d6")
weapon("flail", "club", "1d6+1", "2d4")
weapon("morning star", "club", "2d4", "1d6+1")
weapon("staff", "club", "1d6", "1d6", { hands = 2 }, { "quarterstaff" })
weapon("spear", "spear", "1d6", "1d8", { thrown = true, range = TOSS })
weapon("javelin", "spear", "1d6", "1d6", { thrown = true, light = true, range = { 2, 4, 6 } })
weapon("short sword", "blade", "1d6", "1d8")
weapon("long sword", "blade", "1d8", "1d12", {}, { "sword" })
weapon("broad sword", "blade", "2d4", "1d6+1")
weapon("scimitar", "blade", "1d8", "1d8")
weapon("two-handed sword", "blade", "1d10", "3d6", { hands = 2 })
weapon("halberd", "pole arm", "1d10", "2d6", { hands = 2, reach = 2 }, { "pole arm" })
weapon("pike", "pole arm", "1d6", "1d12", { hands = 2, reach = 2 })
weapon("lance", "lance", "2d4+1", "3d6", { reach = 2 })

weapon("sling", "sling", "1d4+1", "1d6+1", { shoots = true, range = { 5, 10, 20 } })
weapon("short bow", "bow", "1d6", "1d6", { shoots = true, hands = 2, range = { 5, 10, 15 } }, { "bow" })
weapon("long bow", "bow", "1d6", "1d6", { shoots = true, hands = 2, range = { 7, 14, 21 } })
weapon("light crossbow", "crossbow", "1d4+1", "1d4+1", { shoots = true, hands = 2 }, { "crossbow" })
weapon("heavy crossbow", "crossbow", "1d6+1", "1d6+1", { shoots = true, hands = 2, heavy = true })
core:entry("weapon", "light crossbow", { range = { 6, 12, 18 } })
core:entry("weapon", "heavy crossbow", { range = { 8, 16, 24 } })

weapon("oil", "", "2d6", "2d6", { thrown = true, breaks = true, range = TOSS }, { "burning oil", "flask of oil" })

core:category("gear", "other things that rules ask about", {}, { items = true })
core:entry("gear", "shield", {})
core:entry("gear", "helmet", {}, { "helm" })
core:entry("gear", "scroll", {})

core:rule("Magic weapon to hit", "attack", { weapon = "plus" }, function(e)
  e:add("skill", e.weapon.plus)
end)

core:rule("Magic weapon damage", "damage", { summed = false, weapon = "plus" }, function(e)
  e:add("amount", e.weapon.plus)
end)
