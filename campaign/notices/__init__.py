"""Telling people that play waits on them: in the app, by mail, by push and in the club's chat.

The journal puts a Notice in its outbox, saying only who is to hear of what. The clock sends it
later (`mail_sender`, `push_sender`, `chat_sender`), so no service can slow a move or lose it. A
notice is worded as it leaves (`wording`, `news`), and dropped if it is no longer true.
"""
