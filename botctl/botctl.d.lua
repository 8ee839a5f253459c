---@meta
-- What a botctl script can use, for the Lua language server. Keep this file in the folder of your scripts.
-- A verb that fails gives nil and the reason, so `assert(bot:walk_to(...))` stops the script with it.

---@alias Kind "player"|"monster"|"npc"|"portal"|"door"|"corpse"|"container"|"item"|"other"
---@alias EventName "arrived"|"chat"|"speech"|"tell"|"refused"|"question"|"died"|"disconnected"

---@alias Channel "local"|"fellowship"|"allegiance"|"patron"|"vassals"|"covassals"|"monarch"|"general"|"trade"|"lfg"|"roleplay"|"society"|"olthoi"
---@alias Option
---| "repeat_attacks"
---| "ignore_allegiance"
---| "ignore_fellowships"
---| "ignore_trades"
---| "take_gifts"
---| "share_loot"
---| "join_fellowships"
---| "charge_attacks"
---| "ask_before_crafting"
---| "hear_allegiance"
---| "hear_general"
---| "hear_trade"
---| "hear_lfg"
---| "hear_roleplay"
---| "appear_offline"
---| "hear_society"
---| "show_helm"
---| "show_cloak"

---A name or part of one, an id such as "0x7A9B4000", /loc text, map coordinates, an object, or a chat event's speaker.
---@alias Target string|Object|Event

---As it was when the verb gave it.
---@class Object
---@field id string
---@field name string
---@field kind Kind
---@field cell string? For a held item, its holder's.
---@field location string? As /loc prints it.
---@field pos number[]? Metres east, north and up in its landblock.
---@field heading number? Degrees clockwise from north.
---@field distance number? Metres from the bot.
---@field health number? From 0 to 1, once it has been attacked.
---@field open boolean? For a door or a container.
---@field equipped boolean
---@field keeper string? The id of who holds it or what contains it.
---@field count integer

---@class Me: Object
---@field account string
---@field indoors boolean
---@field coordinates string? Such as "42.1N, 33.6E", outdoors.
---@field vitals table<"health"|"stamina"|"mana", {now: integer, max: integer}>
---@field spells string[]
---@field enchantments string[]

---@class Sheet
---@field level integer
---@field experience integer
---@field unspent integer Experience.
---@field credits integer
---@field pyreals integer
---@field traits table<string, integer> Attributes, vitals and skills, by name.
---@field trained string[]
---@field shortcuts string[] Names, or "" for an empty slot.
---@field spell_bars string[][]

---@class Trade
---@field open boolean
---@field partner string? An id.
---@field ours Object[]?
---@field theirs Object[]?
---@field accepted boolean?
---@field partner_accepted boolean?

---@class Company
---@field fellowship string? Its name.
---@field leader string?
---@field open boolean?
---@field fellows string[]
---@field monarch string?
---@field patron string?
---@field vassals string[]
---@field friends {name: string, online: boolean}[]
---@field squelched string[]

---@class Event
---@field event "arrived"|"chat"|"refused"|"question"|"died"|"disconnected"
---@field text string?
---@field line string? As a chat window shows it.
---@field channel string? Such as "speech", "tell" or "emote".
---@field from string?
---@field from_id string?
---@field location string? Where the bot arrived.
---@field retry_in number? Seconds until the bot connects again.

---@class Bot
---@field account string
local Bot = {}

---Describe the bot's own character.
---@return Me
function Bot:me() end

---List what is in sight, nearest first.
---@param kind Kind?
---@param options {within: number?}?
---@return Object[]
function Bot:nearby(kind, options) end

---Describe one object.
---@param target Target
---@return Object?, string?
function Bot:find(target) end

---List what is carried and equipped.
---@return Object[]
function Bot:inventory() end

---Find a way to a place or an object, and run it.
---@param target Target
---@param options {within: number?}?
---@return true?, string?
function Bot:walk_to(target, options) end

---Keep up with someone, for a time or until they are gone.
---@param target Target
---@param options {seconds: number?, within: number?}?
---@return true?, string?
function Bot:follow(target, options) end

---Turn to a heading, in degrees clockwise from north.
---@param heading number
---@return true
function Bot:face(heading) end

---Hold the movement keys, each -1, 0 or 1. With none given, run forwards.
---@param seconds number
---@param options {forward: integer?, sidestep: integer?, turn: integer?, walk: boolean?}?
---@return true?, string?
function Bot:move(seconds, options) end

---Jump with a power from 0 to 1, and wait to land.
---@param power number?
---@param options {forward: boolean?}?
---@return true?, string?
function Bot:jump(power, options) end

---Go to a portal, a door, a person or a thing, and use it.
---@param target Target
---@return true?, string?
function Bot:use(target) end

---Open a door, or open a container and list what is in it.
---@param target Target
---@return Object[]|true|nil, string?
function Bot:open(target) end

---Close a door or a container.
---@param target Target
---@return true?, string?
function Bot:close(target) end

---Wield or wear an item, putting away whatever is in its place.
---@param item Target
---@return true?, string?
function Bot:equip(item) end

---Put an item away in the pack.
---@param item Target
---@return true?, string?
function Bot:unequip(item) end

---Take an item from the ground or the open container.
---@param item Target
---@return true?, string?
function Bot:pick_up(item) end

---Put an item on the ground.
---@param item Target
---@return true?, string?
function Bot:drop(item) end

---Go to someone, and hand an item over.
---@param item Target
---@param to Target
---@return true?, string?
function Bot:give(item, to) end

---Fight until the target is dead, and describe its corpse. With no corpse it gives true.
---@param target Target
---@param options {height: "high"|"medium"|"low"|nil, power: number?, seconds: number?}? It gives up after 120 s.
---@return Object|true|nil, string?
function Bot:attack(target, options) end

---Empty a corpse or a chest, and list what was taken.
---@param target Target
---@return Object[]?, string?
function Bot:loot(target) end

---Take up a wand if need be, and cast a spell.
---@param spell string|integer
---@param target Target?
---@return true?, string?
function Bot:cast(spell, target) end

---Speak, or give a command that begins with / or @.
---@param text string
---@param options {channel: Channel?}?
---@return true?, string?
function Bot:say(text, options) end

---Speak to one player, anywhere.
---@param to string
---@param text string
---@return true?, string?
function Bot:tell(to, text) end

---Answer the server's question.
---@param yes boolean
---@return true?, string?
function Bot:answer(yes) end

---Take the oldest such event, or wait for one.
---@param event EventName
---@param seconds number? 30 by default.
---@param options {containing: string?}?
---@return Event?, string?
function Bot:wait_for(event, seconds, options) end

---Let time pass. With 0, one tick.
---@param seconds number
---@return true
function Bot:sleep(seconds) end

---Drag an item onto a pack, the open chest, a like stack or a person.
---@param item Target
---@param onto Target
---@param options {amount: integer?}?
---@return true?, string?
function Bot:put(item, onto, options) end

---Make a new stack of some of another.
---@param item Target
---@param amount integer
---@return true?, string?
function Bot:split(item, amount) end

---Use an item on something.
---@param item Target
---@param target Target
---@return true?, string?
function Bot:use_on(item, target) end

---Select an object or, with none, nothing.
---@param target Target?
---@return true?, string?
function Bot:select(target) end

---Appraise an object.
---@param target Target
---@return {facts: string[][], spells: string[], notes: string[], inscription: string?}?, string?
function Bot:examine(target) end

---Put words on an item.
---@param item Target
---@param text string
---@return true?, string?
function Bot:inscribe(item, text) end

---Go to a vendor, and list what it sells.
---@param vendor Target
---@return {name: string, price: integer}[]?, string?
function Bot:wares(vendor) end

---Go to a vendor, and buy a ware by its name.
---@param vendor Target
---@param ware string
---@param options {amount: integer?}?
---@return true?, string?
function Bot:buy(vendor, ware, options) end

---Go to a vendor, and sell an item.
---@param vendor Target
---@param item Target
---@return true?, string?
function Bot:sell(vendor, item) end

---Open a trade with a player, offer an item in it, or take another step, and describe it.
---@param step "open"|"offer"|"accept"|"decline"|"reset"|"close"|"show"
---@param target Target?
---@return Trade?, string?
function Bot:trade(step, target) end

---Break an item down with the ust that is carried.
---@param item Target
---@return true?, string?
function Bot:salvage(item) end

---List a book's pages.
---@param book Target
---@return string[]?, string?
function Bot:read(book) end

---Write on a new page, or over the one named, which an empty text tears out.
---@param book Target
---@param text string
---@param options {page: integer?}?
---@return true?, string?
function Bot:write(book, text, options) end

---Put an item in a slot of the shortcut bars, from 1 to 18, or empty it.
---@param slot integer
---@param item Target?
---@return true?, string?
function Bot:shortcut(slot, item) end

---Put a spell on a spell bar, from 1 to 8, or take it off.
---@param spell string|integer
---@param bar integer
---@param options {remove: boolean?}?
---@return true?, string?
function Bot:favourite(spell, bar, options) end

---Take a spell out of the spell book for good.
---@param spell string|integer
---@return true?, string?
function Bot:forget(spell) end

---Describe the character's level, money, attributes, skills and bars.
---@return Sheet
function Bot:sheet() end

---Spend experience on an attribute, a vital or a skill, and give its new value.
---@param name string
---@param options {ranks: integer?}?
---@return integer?, string?
function Bot:raise(name, options) end

---Spend credits on a skill.
---@param skill string
---@return true?, string?
function Bot:train(skill) end

---Set one of the options that the server keeps.
---@param name Option
---@param on boolean
---@return true?, string?
function Bot:option(name, on) end

---Describe the fellowship, the allegiance, the friends and the squelched.
---@return Company
function Bot:company() end

---Found a fellowship with a name, or take another step with a player's.
---@param step "found"|"recruit"|"dismiss"|"promote"|"open"|"close"|"quit"|"disband"
---@param name string?
---@return Company?, string?
function Bot:fellowship(step, name) end

---Go to a player, and offer allegiance.
---@param patron Target
---@return Company?, string?
function Bot:swear(patron) end

---Break with a patron or a vassal.
---@param name string
---@return Company?, string?
function Bot:renounce(name) end

---Add a friend, or remove one.
---@param name string
---@param options {remove: boolean?}?
---@return Company?, string?
function Bot:friend(name, options) end

---Stop hearing a player, or hear them again.
---@param name string
---@param options {remove: boolean?}?
---@return Company?, string?
function Bot:squelch(name, options) end

---Make a gesture.
---@param gesture "bow"|"cheer"|"cry"|"laugh"|"point"|"wave"
---@return true?, string?
function Bot:emote(gesture) end

---Stand, sit, crouch or lie down.
---@param posture "stand"|"sit"|"crouch"|"lie"
---@return true?, string?
function Bot:pose(posture) end

---Teleport, and wait to arrive.
---@param to "lifestone"|"marketplace"|"house"|"mansion"|"hometown"
---@return true?, string?
function Bot:recall(to) end

---Die, and wait to arrive at the lifestone.
---@return true?, string?
function Bot:die() end

---List the account's characters.
---@return {name: string, deleted: boolean}[]
function Bot:characters() end

---Leave the world, make a new character on the same account, and enter the world as it.
---@param name string
---@param options {heritage: string?, gender: string?, profession: string?, town: string?}?
---@return true?, string?
function Bot:create_character(name, options) end

---Leave the world, and come back as another character.
---@param name string
---@return true?, string?
function Bot:switch_character(name) end

---Leave the world, delete another character, and come back.
---@param name string
---@return true?, string?
function Bot:delete_character(name) end

---Leave the world, restore a character that was deleted, and come back.
---@param name string
---@return true?, string?
function Bot:restore_character(name) end

---Leave the game for good.
---@return true
function Bot:log_out() end

---The script's own bot, which is in the world when the script begins.
---@type Bot
bot = Bot

---Bring another bot into the world. With no password it uses that of the first.
---@param account string
---@param options {password: string?, character: string?}?
---@return Bot?, string?
function login(account, options) end

---Run functions side by side, and wait for them all.
---@param ... function
function together(...) end

---Seconds since botctl began, by the game's clock.
---@return number
function now() end
