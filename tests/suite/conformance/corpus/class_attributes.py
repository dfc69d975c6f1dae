# What belongs to the class.
class Ticket:
    STEP = 10
    issued = 0

    def __init__(self):
        Ticket.issued += 1
        self.number = Ticket.issued * self.STEP

    @staticmethod
    def is_lucky(number):
        return number % 3 == 0

print([Ticket.is_lucky(Ticket().number) for _ in range(n)], Ticket.issued)
