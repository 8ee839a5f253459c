-- Buffs whoever tells it "buff", in the order that they asked. The usual spell is one that the sandbox gives.
--   botctl run buffbot.lua [SECONDS [SPELL...]]
local stop_at = now() + (tonumber(arg[1]) or 60)
local spells = arg[2] and { table.unpack(arg, 2) } or { "Strength Other I" }
local post = bot:me().location
local REACH, SECONDS_A_SPELL, REST = 40, 15, 20

local known = {}
for _, spell in ipairs(bot:spells()) do known[spell.name:lower()] = spell end
for _, name in ipairs(spells) do assert(known[name:lower()], 'there is no "' .. name .. '" in the spell book') end

-- It keeps the same spells on itself, if it knows those forms of them.
local function buff_itself()
  local left = {}
  for _, active in ipairs(bot:enchantments()) do left[active.id] = active.remaining end
  for _, name in ipairs(spells) do
    local own = known[name:lower():gsub(" other", " self")]
    if own and own.duration and not own.aimed and (left[own.id] or 0) < own.duration / 4 then bot:cast(own) end
  end
end

-- Each customer has one place in the queue, however often it asks, and must rest a while before it has another.
local queue, not_before = {}, {}
bot:on("tell", function(tell)
  -- Only the word itself counts, or two buff bots would answer each other for ever.
  if tell.text:lower():find("%f[%a]buffs?%f[%A]") and now() >= (not_before[tell.from_id] or 0) then
    not_before[tell.from_id] = math.huge
    table.insert(queue, tell)
  end
end)

local function is_near(customer)
  local found = bot:find(customer)
  return found and (found.distance or math.huge) <= REACH
end

-- A cast follows its target, so it is given up for a customer who runs off or leads the bot about.
local function serve(customer)
  for _, spell in ipairs(spells) do
    local deadline = now() + SECONDS_A_SPELL
    local has_left, done, why = run_until(
      function() return not is_near(customer) or now() > deadline end,
      function() return bot:cast(spell, customer) end)
    if has_left then return "Come and stand beside me, and ask again." end
    if not done then return "I could not cast " .. spell .. ": " .. why end
  end
  return "You are buffed. Safe travels!"
end

buff_itself()
bot:say('Tell me "buff", and I will make you stronger.')
while now() < stop_at do
  local customer = table.remove(queue, 1)
  if customer then
    bot:tell(customer.from, serve(customer))
    not_before[customer.from_id] = now() + REST
    bot:walk_to(post)
    buff_itself()
  end
  bot:sleep(0.2)
end
