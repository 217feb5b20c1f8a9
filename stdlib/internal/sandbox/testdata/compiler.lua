-- Each case is ordinary Lua that gopher-lua's compiler gets wrong unaided.
local function two() return 1, 2 end
local function id(...) return ... end

do -- neighbouring nils
  local found = id(7) or nil
  local unset
  print(found, unset)
  local kept = 1
  if not kept then kept = nil end
  local fresh
  print(kept, fresh, id(5) or nil, nil)
  local rounds = 0
  local outer
  repeat
    local inner
    print(outer, inner)
    outer, inner, rounds = rounds, 1, rounds + 1
  until rounds == 3
end

do -- assignment
  local t, i = { 1, 2, 3 }, 1
  i, t[i] = i + 1, 20
  print(i, t[1], t[2])
  local old = t
  t.x, t = "old", {}
  print(old.x, t.x)
  local a, b, c = 1, 2, 3
  a, b, c = c, a, b
  print(a, b, c)
  a, b, c = two()
  print(a, b, c)
  a = 5, two()
  print(a)
  local function last(p, q, ...) q = (...) return p, q end
  print(last(1, 2, 3, 4))
  local function join(p, q) q = p .. q return p, q end
  print(join("a", "b"))
end

do -- a function in "local f = function" does not see itself
  local function f() return "outer" end
  local f = function() return f() .. " inner" end
  print(f())
end

do -- loops
  local stale = { id(1, 2, 3, 4) }
  local function counter(_, n) n = (n or 0) + 1 if n < 3 then return n end end
  for n in counter do print(n, #stale) end
  local maker = { get = function(_, limit) return function(_, n) if n < limit then return n + 1 end end, nil, 0 end }
  for n in id(maker):get(2) do print(n) end
  local n = 0
  while true do
    if false then print("never") end
    n = n + 1
    if n > 2 then break end
  end
  while false do print("never") end
  repeat if nil then print("never") end n = n + 1 until n > 5
  for _ in pairs({ 1 }) do do end break end
  print(n)
end

do -- "break" must detach the locals of inner blocks
  local kept = {}
  for i = 1, 3 do
    if i == 2 then
      local secret = "mine"
      kept[1] = function() return secret end
      break
    end
  end
  local a, b, c, d, e, f = 1, 2, 3, 4, 5, 6
  print(kept[1](), a + b + c + d + e + f)
end

do -- errors leave closures attached
  local count = 0
  local function bump() count = count + 1 end
  pcall(function() local x = nil return x.y end)
  xpcall(function() error("x") end, bump)
  pcall(pcall, error)
  bump()
  print(count)
  local escaped
  pcall(function() local v = "kept" escaped = function() return v end error("x") end)
  pcall(id, 1, 2, 3)
  print(escaped())
end

do -- constructors
  local mixed = { "a", name = two() }
  print(#mixed, mixed[2], mixed.name)
  local o = 0
  local fifty = {
    o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o,
    o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o,
    name = "x" .. o, two(),
  }
  print(#fifty, fifty[1], fifty[2], fifty[51], fifty[52], fifty.name)
end

print(0010, 0x1F, 1e2, .5, 3., 1e999, 08, "010" + 0, "0x10" * 1, -"2", " 5 " % 3, 2 ^ "3")
