"""Writing nights from the campaign's pool: `cast` says who is what, `themes` how they come, and `writer` which when."""
