def median(numbers):
    if not numbers:
        raise ValueError("an empty list has no median")
    return (numbers[(len(numbers) - 1) // 2] + numbers[len(numbers) // 2]) / 2
