"""How work is kept off gevent's one thread: in pools of threads, or in child processes."""
