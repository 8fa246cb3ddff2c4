"""Getting replies to Discord: in time, in order, and in another form if they are refused."""
