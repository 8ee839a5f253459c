-- Titles, contracts, a haircut and two games of chess.
local birch = assert(login("birch"))
local function fails(why, result, reason) assert(not result and reason:find(why), reason or "it was done") end

assert(bot:use("Herald") and bot:wait_for("title", 1).change == "earned" and bot:wait_for("contract", 1))
assert(#bot:title().earned == 2 and bot:title("friend of the crossroads").shown == "Friend of the Crossroads")
fails("among the titles", bot:title("Hero of the Forge"))
assert(bot:contracts()[1].name == "Robbers in the Crypt" and bot:contracts()[1].stage == "in_progress")
assert(bot:abandon_contract("Robbers in the Crypt") and #bot:contracts() == 1)

fails("2 choices", bot:barber("Barber", {hair_style = 3}))
assert(bot:barber("Barber", {hair_style = 2, hair_color = 3}))

assert(birch:walk_to("Chess Board", {within = 3}))
assert(bot:chess("join", "Chess Board").side == "white" and birch:chess("join", "Chess Board").side == "black")
bot:sleep(2)
fails("not your turn", birch:chess("move", "e7e5"))
fails("do not allow", bot:chess("move", "e2e5"))
for turn, move in ipairs{"f2f3", "e7e5", "g2g4", "d8h4"} do
  assert((turn % 2 == 1 and bot or birch):chess("move", move))
  bot:sleep(0.2)
end
assert(#bot:chess().moves == 0 and bot:chess().fen == birch:chess().fen)
assert(bot:chess("resign").stage == "lost" and birch:chess().stage == "won")

-- Alone, the server takes the other side.
assert(bot:chess("join", "Chess Board").stage == "waiting")
bot:sleep(11)
assert(bot:chess("move", "e2-e4"))
bot:sleep(2)
assert(bot:chess().own_turn and bot:chess().last_move ~= "e2e4")
