-- Sells what it carries. A customer opens a trade, tells it the name of a ware, and puts up the exact price in pyreals.
--   botctl run tradebot.lua [SECONDS [WARE=PRICE...]]
local stop_at = now() + (tonumber(arg[1]) or 60)
local PYREAL, REACH, PATIENCE = 273, 10, 45

local prices = {}
for _, pair in ipairs(arg[2] and { table.unpack(arg, 2) } or { "Wand=100" }) do
  local name, price = pair:match("^(.+)=(%d+)$")
  prices[assert(name, "write each ware as NAME=PRICE"):lower()] = tonumber(price)
end

local function price_of(item) return not item.equipped and prices[item.full_name:lower()] end

local function stock()
  local wares = {}
  for _, item in ipairs(bot:inventory()) do wares[item.full_name:lower()] = price_of(item) and item or nil end
  return wares
end

-- Money is known by its class, since other things have such names.
local function is_paid(trade)
  local owed = 0
  for _, item in ipairs(trade.ours) do owed = owed + (price_of(item) or math.huge) end
  for _, item in ipairs(trade.theirs) do owed = owed - (item.wcid == PYREAL and item.count or math.huge) end
  return #trade.ours > 0 and owed == 0
end

-- What a customer says is only looked up, and is never repeated or run.
local customer, wish
bot:on("tell", function(tell)
  if tell.from_id == customer and prices[tell.text:lower()] then wish = tell.text:lower() end
end)

-- It looks at the table afresh before each step, so it never accepts an offer that has been changed.
local function serve(name)
  local list = {}
  for _, item in pairs(stock()) do table.insert(list, item.full_name .. " for " .. price_of(item)) end
  bot:tell(name, #list > 0 and "Tell me one: " .. table.concat(list, ", ") or "I have sold out.")
  while true do
    local trade = bot:trade("show")
    if not trade or trade.partner ~= customer then return end
    local ware = wish and stock()[wish]
    wish = nil
    if ware then
      bot:trade("offer", ware)
    elseif is_paid(trade) and not trade.accepted then
      bot:trade("accept")
    end
    bot:sleep(0.2)
  end
end

bot:say("Open a trade with me to see my wares.")
while now() < stop_at do
  customer = (bot:trade("show") or {}).partner
  if customer then
    local deadline, purse = now() + PATIENCE, bot:sheet().pyreals
    local function has_left()
      local found = bot:find(customer)
      return not found or (found.distance or math.huge) > REACH or now() > deadline
    end
    if run_until(has_left, function() serve(bot:find(customer).name) end) then bot:trade("close") end
    bot:store():set("takings", bot:store():get("takings", 0) + bot:sheet().pyreals - purse)
  end
  bot:sleep(0.2)
end
print(bot:store():get("takings", 0) .. " pyreals taken so far")
