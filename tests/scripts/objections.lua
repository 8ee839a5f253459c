-- ACE calls a spell done even when it has refused it, and says why apart from that.
assert(select(2, bot:cast("Flame Bolt I", "Smith")) == "the server refused: That cannot be cast on Smith.")
