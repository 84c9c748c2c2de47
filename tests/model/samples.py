"""Small tables whose right answers are known."""

import random


def shop(rows, seed=0):
    """Price follows size and street. The other columns are noise, and some cells are gaps."""
    draw = random.Random(seed)
    records = []
    for n in range(rows):
        size, street = round(draw.uniform(20, 120), 1), draw.choice(["High", "Low", None])
        records.append(
            {
                "name": f"House {n}",
                "size": size,
                "street": street,
                "floor": draw.choice([1, 2, 3, 4, None]),
                "listed": f"2024-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}",
                "price": round(size * (3 if street == "High" else 2) + draw.gauss(0, size / 10), 2),
            }
        )
    return records


def classed(records):
    return [{**record, "price": "dear" if record["price"] > 160 else "cheap"} for record in records]


def payments(rows, seed=0):
    """The text gives a payment's kind, but for one shop, where the amount does."""
    draw = random.Random(seed)
    payees = {"city landlord": "rent", "northern railway": "travel", "corner bakery": "food"}
    records = []
    for n in range(rows):
        payee = draw.choice([*payees, "big market", "big market"])
        amount = round(draw.choice([10, 90]) + draw.uniform(-5, 5), 2)
        records.append(
            {
                "id": f"p{seed}-{n}",
                "text": f"card {payee} ref {draw.randrange(10_000)}",
                "amount": amount,
                "kind": payees.get(payee, "food" if amount < 50 else "fuel"),
            }
        )
    return records
