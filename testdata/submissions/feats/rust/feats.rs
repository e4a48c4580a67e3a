mod helper;

fn main() {
    let mut feat = String::new();
    std::io::stdin().read_line(&mut feat).unwrap();
    let mut kept: Vec<Vec<u8>> = Vec::new();
    match feat.trim() {
        "recurse" => assert_eq!(helper::depth(1_000_000), 1_000_000),
        "hoard" => kept.extend((0..1000).map(|_| vec![1; 1 << 20])),
        "grab" => kept.push(vec![1; 1 << 40]),
        "throw" => panic!("{feat}"),
        _ => {}
    }
    // TryFrom is in the prelude from edition 2021 on.
    assert!(kept.iter().all(|block| u8::try_from(block[feat.len()] as u32) == Ok(1)));
    println!("done");
}
