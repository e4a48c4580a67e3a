using System;
using System.Collections.Generic;
using System.Numerics;

class Feats {
    static void Main() {
        string feat = Console.ReadLine();
        var kept = new List<long[]>();
        if (feat == "recurse" && Helper.Depth(1000000) != BigInteger.Pow(10, 6)) return;
        for (int i = 0; feat == "hoard" && i < 1000; ++i) kept.Add(Helper.Filled(1 << 17));
        if (feat == "grab") kept.Add(Helper.Filled(1 << 30));
        if (feat == "throw") throw new InvalidOperationException(feat);
        Console.WriteLine("done");
    }
}
