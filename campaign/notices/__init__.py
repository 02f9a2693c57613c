"""Telling people that play waits on them: in the app, by mail and in the club's chat.

`telling` puts Notices in the `outbox`. A Notice says only who is to hear of what. The clock sends
them (`mail`, `posting`), so no service can slow a move or lose it. Each is worded as it leaves
(`wording`, `news`), and dropped if there is nothing left to say.
"""
