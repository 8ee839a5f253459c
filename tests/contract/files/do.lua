assert(load(arg[1]))()
