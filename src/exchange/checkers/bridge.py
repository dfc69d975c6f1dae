# Written by `ojgen export`: the judge calls this file as a testlib program. This function runs
# the program below as it expects to be run, and passes its verdict on.
def _ojgen_bridge():
    import os, sys

    input, output, answer = (sys.argv[1:] + [os.devnull])[:3]
    words, stderr = os.pipe()
    child = os.fork()
    if child == 0:
        if @READS_OUTPUT@:
            os.dup2(os.open(output, os.O_RDONLY), 0)
        os.dup2(stderr, 2)
        sys.argv[1:] = [@ARGUMENTS@]
        return
    os.close(stderr)
    message = os.fdopen(words, "rb").read()[:1024]
    status = os.waitpid(child, 0)[1]
    code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1
    verdict = 0 if code == @ACCEPTS@ else 1 if @REJECTS@ else 3
    if code >= 0 and message.startswith(b"partially correct"):
        verdict = 1
    os.write(2, {0: b"ok ", 1: b"wrong answer ", 3: b"FAIL "}[verdict] + message + b"\n")
    os._exit(verdict)


_ojgen_bridge()

