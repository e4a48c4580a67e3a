import Control.Monad (when)
import Data.Array.Unboxed (UArray, listArray, (!))
import Helper (depth)

block :: Int -> Int -> UArray Int Int
block size first = listArray (0, size) [first]

main :: IO ()
main = do
    feat <- getLine
    when (feat == "recurse" && depth 1000000 /= 1000000) (error "miscounted")
    let kept = map (block (2 ^ 17)) [1 .. 1000]
    when (feat == "hoard") (mapM_ (print . (! 0)) (kept ++ reverse kept))
    when (feat == "grab") (print (block (2 ^ 34) 1 ! 0))
    when (feat == "throw") (error feat)
    putStrLn "done"
