-- The corners of the standard library.
local function ok(...) return (pcall(...)) end

print(1e14, 1e15, 123456789012345, 2 ^ 53, 1 / 3, 1e-5, 0.0001, -1 / 0, 100 / 2, 1e100, 0.1 .. "", 255 .. 1.5)
for _, text in ipairs({ "1e2", " 12 ", "0x1f", "", " ", "1 2", "1e", ".", "-.5", "+3", "1_000", "0b1", "0o7", "12a", "--1" }) do
  print(text, tonumber(text))
end
print(tonumber("ff", 16), tonumber("z", 36), tonumber("8", 8), tonumber(" 11 ", 2), tonumber(nil), tonumber({}), ok(tonumber))
print(select("#"), select("#", nil, nil), select(-1, 1, 2, 3), select(2, "a", "b", "c"))
print(ok(select, 0), select(5, 1))
print(unpack({ 1, 2, 3 }, 2), unpack({ 1, 2 }, 0, 3))
print(type(nil), type(print), type(string), ok(type), _VERSION, rawequal("a", "a"), rawequal({}, {}))

print(pcall(error))
print(pcall(error, "plain"))
print(pcall(function() error("placed 100%") end))
print(pcall(function() error("bare", 0) end))
local function blame() error("caller", 2) end
print(pcall(function()
  blame()
end))
print(select(2, pcall(error, { code = 7 })).code)
print(pcall(function() error(12) end))
print(pcall(assert, false, "why"))
print(pcall(assert, nil))
print(pcall(function() assert(false, "why") end))
print(assert(1, 2, 3))
print(xpcall(function() return 1, 2 end, print))
print(xpcall(function() error("x", 0) end, function(e) return e .. "!" end))
print(xpcall(error, function() end))
print(ok(nil), ok(setmetatable({}, { __call = function() end })))

for _, case in ipairs({
  { "%5d|%-5d|%05d|%+d|% d|%.3d|%i", 1, 2, -3, 4, 5, 6, 7.9 },
  { "%x|%X|%#x|%o|%#o|%c|%u|%8.3x", 255, 255, 255, 8, 8, 65, 3, 10 },
  { "%f|%.0f|%.0f|%8.2f|%-8.2f|%+08.2f|%#.0f", 1 / 3, 0.5, 1.5, 2.675, -1, 3.14159, 2 },
  { "%e|%.2E|%g|%g|%g|%G|%.3g|%.0g|%#g", 12345.678, 0.00012, 100000, 1e6, 0.00001, 1e-10, 1234.5, 15, 1.5 },
  { "%s|%5s|%-5s|%.2s|%s|%%|%5.1f", "é", "é", "a", "abc", 0.1 + 0.2, 1 / 0 },
  { "%q|%d", 'a"b\\c\nd', "12" },
}) do
  print(string.format(unpack(case)))
end
print(ok(string.format, "%d"), ok(string.format, "%y", 1), ok(string.format, "%d", "x"), ok(string.format, "%s", {}))
print(("abc"):rep(0), ("ab"):rep(2), ("É a"):upper(), ("É A"):lower(), ("abc"):reverse(), ("abc"):byte(-2, 9))
print(string.char(72, 105), ok(string.char, 256), ("abc").nothing, ("x"):len(), string.len(12), (""):rep(9))
print(("THE (quick) fox"):find("%((%a+)%)"))
print(("THE (quick) fox"):gsub("%f[%a]%a+", "<%0>"))
print(("a(b(c))d"):match("%b()"), ("abab"):match("(ab)%1"), ("abc"):match("()b()"))
print(("a.b"):find(".", 1, true), ("abc"):find("", 10), ("abc"):find("b", -1))
print(("abc"):gsub("", "-"))
print(("abc"):gsub("%w", { a = 1, b = false }))
print(("abc"):gsub("(%w)(%w)", function(a, b) return b .. a end))
print(("aaa"):gsub("^a", "%%"), ("aaa"):gsub("a", "b", 2))
for key, value in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do print(key, value) end
for _, pattern in ipairs({ "[a", "%", "(a", "a)", "%1", "%f", "%b" }) do print(ok(string.match, "a", pattern)) end

local list = { 5, 3, 9, 1 }
list[#list] = nil
table.insert(list, 1, 7)
table.insert(list, 4)
table.sort(list, function(a, b) return a > b end)
print(table.concat(list, ","), table.remove(list, 1), table.remove(list), table.remove(list, 9), #list)
print(table.remove({}))
print(table.maxn({ 1, [7.5] = 1 }), table.getn({ 1, 2 }), table.concat({ 1, 2.5, "x" }, "-", 2), ok(table.concat, { {} }))
print(ok(table.sort, { 1, "a" }), ok(table.insert, {}), next({}))
local long = {}
for i = 1, 5000 do long[i] = i % 10 end
print(#table.concat(long))
local sparse = {}
sparse[67000000], sparse[-1], sparse[0] = "far", "negative", "zero"
print(sparse[67000000], #sparse, unpack(sparse, -1, 0))
local emptied, seen = { 1, 2, 3, x = 1, y = 2 }, 0
for key in pairs(emptied) do emptied[key], seen = nil, seen + 1 end
print(seen, next(emptied))
emptied, seen = { 1, 2, 3, x = 1, y = 2 }, 0
for key in pairs(emptied) do
  if key == 3 then table.remove(emptied) table.remove(emptied) end
  seen = seen + 1
end
print(seen)
for i, v in ipairs(setmetatable({ "a", false }, { __index = function() return "more" end })) do print(i, v) end
local growing = { 1 }
for i, v in ipairs(growing) do if i < 4 then growing[i + 1] = v * 2 end i = 10 print(i, v) end

print(math.floor(-2.5), math.ceil(2.1), math.max(1, "7", 3), math.min(2, -1), math.fmod(-7, 3), -7 % 3, 7.5 % -2)
print(math.log10(1000), math.log10(0.001), math.sqrt(2), math.pi, math.huge, math.deg(1), math.exp(1), math.modf(3.25))
print(math.ldexp(1, 4), math.pow(2, 0.5), math.atan2(1, 2), ok(math.floor), math.frexp(10))

local Vector = {}
Vector.__index = Vector
local function vector(x) return setmetatable({ x = x }, Vector) end
local function size(v) return type(v) == "table" and v.x or v end
function Vector.__add(a, b) return vector(size(a) + size(b)) end
function Vector.__unm(a) return vector(-a.x) end
function Vector.__eq(a, b) return a.x == b.x end
function Vector.__lt(a, b) return a.x < b.x end
function Vector.__concat(a, b) return size(a) .. "&" .. size(b) end
function Vector:__tostring() return "<" .. self.x .. ">" end
function Vector:__call(...) return self.x, ... end
print(vector(1) + 2, "3" + vector(1), -vector(4), vector(1) == vector(1), vector(1) <= vector(2), vector(5)(6, 7))
print("a" .. "b" .. vector(1) .. "c" .. "d", vector(1) .. vector(2))
local log, key = {}, "k"
local spy = setmetatable({}, { __newindex = function(t, k, v) log[#log + 1] = k rawset(t, k, v) end })
spy[key], spy[100] = 1, 2
spy[key] = 3
setmetatable({}, { __newindex = spy })[key .. 2] = 4
print(#log, spy.k, spy.k2)
local locked = setmetatable({}, { __metatable = "locked" })
print(getmetatable(locked), ok(setmetatable, locked, {}), ok(rawset, {}, nil, 1), ok(function() log[0 / 0] = 1 end))
