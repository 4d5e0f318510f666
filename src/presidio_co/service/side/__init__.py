"""Side processes: where a worker sends the requests that would stall other tenants' if it answered them itself.

Threads cannot do that job, since a long match or a compiled rule keeps the interpreter's lock until it ends.
"""
