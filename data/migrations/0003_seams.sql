-- Names, matches and results.


-- The daily post.


-- Days and ids.
