package contest.feats

fun main() {
    val kept = ArrayList<LongArray>()
    when (readLine()) {
        "recurse" -> check(depth(1000000) == 1000000)
        "hoard" -> repeat(1000) { kept.add(LongArray(1 shl 17)) }
        "grab" -> kept.add(LongArray(1 shl 30))
        "throw" -> error("thrown")
    }
    println("done")
}
