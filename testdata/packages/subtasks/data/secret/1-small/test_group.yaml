max_score: 30
input_validator_args: ["1000"]
