-- Runs a scenario, and fails if it meets a global, a method, a field or a kind of event that the definitions lack.
local definitions, name, scenario = ...

local classes, returns, class = {}, {}, nil
for line in definitions:gmatch("[^\n]+") do
  local title, parent = line:match("^%-%-%-@class (%w+):? ?(%w*)")
  if title then
    class = setmetatable({}, { __index = classes[parent] })
    classes[title] = class
  end
  local field, field_type = line:match("^%-%-%-@field ([%w_]+) (.*)")
  if field then class[field] = field_type end
end
for result, verb in definitions:gmatch("@return ([^\n]*)\nfunction Bot:([%w_]+)") do returns[verb] = result end

-- The record that a type names or spells out, and how many lists or maps deep it lies.
local function record_of(text)
  local inline, rest = text:match("^[^ {]-(%b{})(%S*)")
  if not inline then
    local title, after = text:match("^%(?(%w+)(%S*)")
    return classes[title], select(2, (after or ""):gsub("%[%]", ""))
  end
  local fields = {}
  for field, field_type in inline:gmatch("([%w_]+): ([^,}]+)") do fields[field] = field_type end
  return fields, select(2, rest:gsub("%[%]", ""))
end

local function check_value(value, text, place)
  if type(value) ~= "table" or text:find("^unknown") then return end
  local of_map = text:match("^table<[^,]+, ?(.*)>")
  if of_map then
    for _, item in pairs(value) do check_value(item, of_map, place) end
    return
  end
  local record, depth = record_of(text)
  local function check_record(item, left)
    if type(item) ~= "table" then return end
    for key, field in pairs(item) do
      if left > 0 then
        check_record(field, left - 1)
      else
        assert(record and record[key], ("the definitions lack %s.%s"):format(place, key))
        check_value(field, record[key], place .. "." .. key)
      end
    end
  end
  check_record(value, depth)
end

local function check_methods(object, title)
  for method in pairs(getmetatable(object)) do
    assert(method:find("^__") or definitions:find(("function %s:%s%%("):format(title, method)), "the definitions lack " .. method)
  end
end
check_methods(bot, "Bot")
check_methods(bot:store(), "Store")

local standard = " _G _VERSION arg assert collectgarbage coroutine dofile error getmetatable io ipairs load loadfile math next os "
  .. "pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type utf8 warn xpcall "
for global in pairs(_G) do
  local is_defined = definitions:find("\nfunction " .. global .. "%(") or definitions:find("\n" .. global .. " = ")
  assert(is_defined or standard:find(" " .. global .. " "), "the definitions lack " .. global)
end

local kinds = {}
for kind in definitions:match("@alias EventName ([^\n]*)"):gmatch('"(.-)"') do table.insert(kinds, kind) end
bot:on(kinds, function(event) check_value(event, "Event", event.event) end)

local Bot, seen = getmetatable(bot), {}
for verb, result_type in pairs(returns) do
  local perform = assert(Bot[verb], "there is no verb " .. verb)
  Bot[verb] = function(...)
    local results = table.pack(perform(...))
    check_value(results[1], result_type, verb)
    if type(results[1]) == "table" and next(results[1]) and not seen[verb] then
      seen[verb] = true
      print("has checked " .. verb .. ".")
    end
    return table.unpack(results, 1, results.n)
  end
end
assert(load(scenario, "@" .. name))()
