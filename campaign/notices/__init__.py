"""Telling people that play waits on them: in the app, by mail and in the club's chat.

A move only leaves rows behind. The clock turns those into Notices (`telling`, `channel`), and
sends these from the outbox (`mail`, `discord`), so no service can slow a move or lose it.
"""
