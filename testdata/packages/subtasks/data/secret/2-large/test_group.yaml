max_score: 70
require_pass: secret/1-small
