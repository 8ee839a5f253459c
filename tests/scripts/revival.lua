-- ACE revives a player only some seconds after its teleport, and passes over an attack until then.
assert(bot:command("@create robber") and bot:die())
assert(bot:me().vitals.health.now > 0 and bot:attack("Grave Robber"))
