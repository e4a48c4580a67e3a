module Helper (depth) where

depth :: Int -> Int
depth 0 = 0
depth n = depth (n - 1) + 1
