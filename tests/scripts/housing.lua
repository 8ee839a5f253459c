-- A cottage is bought, its rent is paid, guests come and go, and it is given up.
local birch = assert(login("birch"))
local function fails(why, result, reason) assert(not result and reason:find(why), reason or "it was done") end

assert(not bot:house().owned)
fails("no house", bot:house("open"))
assert(bot:houses_for_sale("Cottage").total == 1 and bot:houses_for_sale("villa").total == 0)
local sign = assert(bot:read_sign("Cottage Sign"))
assert(sign.owner == nil and sign.price[1].required == 25000 and sign.price[1].carried == 500)
fails("do not carry", bot:buy_house("Cottage Sign"))

-- With 500 pyreals and three notes of 10,000, paying by the notes alone loses the least.
assert(bot:command("@ci writ") and bot:command("@ci note10000 5"))
bot:sleep(1)
fails("lose 5000 pyreals", bot:buy_house("Cottage Sign"))
assert(assert(bot:buy_house("Cottage Sign", {overpay = true})).owner == "Ash")
assert(bot:sheet().pyreals == 500 and bot:find("Trade Note").count == 2)
assert(bot:wait_for("house", 1))

local house = bot:house()
assert(house.owned and not house.rent_paid and house.seconds_left > 29 * 86400)
assert(assert(birch:pay_rent("Cottage Sign")).rent[1].paid == 500)
fails("lose 500 pyreals", bot:pay_rent("Cottage Sign"))
assert(bot:pay_rent("Cottage Sign", {overpay = true}) and bot:house().rent_paid)
fails("no rent is owed", bot:pay_rent("Cottage Sign"))

fails("Nobody not found", bot:house("add_guest", "Nobody"))
assert(bot:house("add_guest", "birch").guests[1].storage == false)
assert(bot:house("allow_storage", "Birch").guests[1].storage)
assert(bot:command("/house guest list") and bot:wait_for("chat", 1, {containing = "Guests: Birch (with storage)."}))
assert(#bot:house("remove_all_guests").guests == 0 and bot:house("open").open)

fails("If you mean it", bot:command("/house abandon"))
assert(not bot:house("abandon").owned and bot:houses_for_sale("cottage").total == 1)
