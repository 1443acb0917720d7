"""Works out what an effect would do, without running it."""
