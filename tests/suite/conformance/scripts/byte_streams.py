import sys
input = sys.stdin.buffer.readline
n = int(input())
a = [int(x) for x in input().split()]
line = input().rstrip()
print(n, a, line, len(line), line[0], line[1:3], list(line), line.decode(), b"o" in line, 111 in line)
words = sys.stdin.buffer.read().split()
seen = {word: at for at, word in enumerate(sorted(words))}
print(seen, words[0] == b"1.5", words[0] == "1.5", float(words[0]), max(words), b"-".join(words).count(b"-"))
sieve = bytearray([1]) * 5
sieve[2] = 200
sieve.append(7)
print(list(sieve), sum(sieve), bytes([104, 105]), "x".encode() * 2 + bytes(1), flush=True)
sys.stdout.buffer.write(b"raw\n")
sys.stdout.buffer.write("more\n".encode())
print("text")
