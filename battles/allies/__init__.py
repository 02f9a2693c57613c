"""Loans between allies, and the artifacts that armies hold."""
