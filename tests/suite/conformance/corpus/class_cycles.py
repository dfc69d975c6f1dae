# Objects that point at each other, in a ring.
class Seat:
    def __init__(self, number):
        self.number = number
        self.before = self.after = self

seat = Seat(0)
for number in range(1, 7):
    new = Seat(number)
    new.before, new.after = seat, seat.after
    seat.after.before = new
    seat.after = new
    seat = new
while seat.after is not seat:
    for _ in range(n):
        seat = seat.after
    print(seat.number, end=" ")
    seat.before.after, seat.after.before = seat.after, seat.before
    seat = seat.before
print(seat.number)
