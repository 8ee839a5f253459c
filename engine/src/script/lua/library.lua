-- What a script has beside the verbs: handlers, races, stores and modules. The prelude runs this.
local host, Bot, request = ...
local error, type, getmetatable, pack, unpack = error, type, getmetatable, table.pack, table.unpack

local function expect_bot(self, name)
  if getmetatable(self) ~= Bot then error(("write bot:%s(...), with a colon"):format(name), 3) end
end

-- Keeps a request from being a tail call.
local function pass_on(...) return ... end

function Bot:on(kinds, handler)
  expect_bot(self, "on")
  if type(handler) ~= "function" then error("on: expected a kind of event, and then a function", 2) end
  return (request("on", "on", { kinds = kinds, handler = handler }, self.index))
end

-- The engine ends a race with the first of its strands.
function race(...)
  local runners, strands, outcome = pack(...), {}, nil
  if runners.n == 0 then error("race: expected functions", 2) end
  for index = 1, runners.n do
    if type(runners[index]) ~= "function" then error("race: expected functions", 2) end
    strands[index] = function() outcome = pack(index, runners[index]()) end
  end
  request("race", "race", strands)
  return unpack(outcome, 1, outcome.n)
end

function run_until(condition, work)
  if type(condition) ~= "function" or type(work) ~= "function" then error("run_until: expected two functions", 2) end
  local function watch()
    while not condition() do request("run_until", "tick") end
  end
  local outcome = pack(race(watch, work))
  return outcome[1] == 1, unpack(outcome, 2, outcome.n)
end

-- What is sent is taken as it is, where another verb would take a table for an object or for options.
function Bot:send(to, data)
  expect_bot(self, "send")
  if type(to) == "table" then to = to.from or to.name end
  return pass_on(request("send", "verb", { verb = "send", to = to, data = data }, self.index))
end

function Bot:broadcast(data)
  expect_bot(self, "broadcast")
  return pass_on(request("broadcast", "verb", { verb = "broadcast", data = data }, self.index))
end

local loot = Bot.loot
function Bot:loot(...)
  local target, options = ...
  if type(options) ~= "table" or type(options.filter) ~= "function" then return loot(self, ...) end
  if options.items then error("loot: give items or a filter, and not both", 2) end
  local container, missing = self:find(target)
  if not container then return nil, missing end
  local contents, reason = self:open(container)
  if not contents then return nil, reason end
  local chosen = {}
  for _, item in ipairs(type(contents) == "table" and contents or {}) do
    if options.filter(item) then chosen[#chosen + 1] = item end
  end
  return loot(self, container, { items = chosen, matching = options.matching, min_value = options.min_value })
end

-- Whose a store is stays out of a script's reach.
local Store, owners = {}, setmetatable({}, { __mode = "k" })
Store.__index = Store
function Store.__newindex() error("write store:set(key, value)", 2) end

local function details(store, name, step, key, value, stamp)
  local owner = owners[store]
  if not owner then error(("write store:%s(...), with a colon"):format(name), 3) end
  return { character = owner.character, step = step, key = key, value = value, stamp = stamp }
end

function Bot:store(scope)
  expect_bot(self, "store")
  if scope ~= nil and scope ~= "shared" then error('store: expected nothing, or "shared"', 2) end
  local store = setmetatable({}, Store)
  owners[store] = { character = not scope and request("store", "character", nil, self.index) or nil }
  return store
end

function Store:get(key, default)
  local value = request("get", "store", details(self, "get", "get", key))
  if value == nil then return default end
  return value
end

function Store:set(key, value) return (request("set", "store", details(self, "set", "set", key, value))) end

function Store:update(key, change)
  if type(change) ~= "function" then error("update: expected a key, and then a function", 2) end
  while true do
    local read = request("update", "store", details(self, "update", "get_stamped", key))
    local value = change(read[2])
    if request("update", "store", details(self, "update", "set", key, value, read[1])) then return value end
  end
end

function Store:keys() return (request("keys", "store", details(self, "keys", "keys"))) end

function Store:all() return (request("all", "store", details(self, "all", "all"))) end

-- With the grant of files, a script has Lua's own `require`.
if not host.files then
  local modules, loading = {}, {}
  function require(name)
    if type(name) ~= "string" then error("require: expected a module's name", 2) end
    if modules[name] ~= nil then return modules[name] end
    if loading[name] then error(("require: %q is required while it is being loaded"):format(name), 2) end
    local path, source = host.read_module(name)
    if not path then error("require: " .. source, 2) end
    local chunk, problem = load(source, "@" .. path)
    if not chunk then error(problem, 0) end
    loading[name] = true
    local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
    local module = chunk(name, path)
    if module == nil then module = true end
    modules[name] = module
    return module
  end
end
