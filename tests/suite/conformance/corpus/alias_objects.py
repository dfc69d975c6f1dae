# Objects are shared through names, lists and fields.
class Account:
    def __init__(self, log):
        self.balance = 0
        self.log = log

    def pay(self, other, amount):
        self.balance -= amount
        other.balance += amount * 2
        self.log.append(other.balance)

log = []
a, b = Account(log), Account(log)
for payer in [a, b, a]:
    payer.pay(a, n)
print(a.balance, b.balance, log, a.log is b.log, a == b, a in [b, a])
