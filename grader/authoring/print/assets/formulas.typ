// This file lays out a formula that is given as a tree of MathML.

#let plain-text(node) = if type(node) == str { node } else { node.children.map(plain-text).sum(default: "") }

#let variants = (
  normal: math.upright,
  bold: it => math.bold(math.upright(it)),
  italic: math.italic,
  bold-italic: math.bold,
  double-struck: math.bb,
  script: math.cal,
  fraktur: math.frak,
  sans-serif: it => math.sans(math.upright(it)),
  monospace: it => math.mono(math.upright(it)),
)

// These characters stand for accents, in their spacing or their combining form.
#let accents = "^ˆ~˜¯ˉ˙¨ˇ´`→\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30c}\u{20d7}"
#let lines = "‾_\u{305}\u{332}"

#let token(node) = {
  // MathML's invisible operators only carry meaning.
  let letters = plain-text(node).replace(regex("[\u{2061}-\u{2064}]"), "")
  let count = letters.clusters().len()
  if count == 0 { return none }
  if node.tag == "mtext" or node.tag == "mn" { return text(letters) }
  if count > 1 { return if letters.match(regex("^\p{L}+$")) == none { letters.clusters().map(symbol).join() } else { math.op(letters) } }
  if letters in "|∥‖" { return math.class("normal", symbol(letters)) }
  [#symbol(letters)]
}

#let is-fence(node, form) = node.tag == "mo" and node.attributes.at("form", default: "") == form and node.attributes.at("stretchy", default: "") == "true"

#let formula-part(node) = {
  let (tag, attributes) = node
  let nodes = node.children.filter(it => type(it) != str)
  let parts = if tag == "mtable" { () } else { nodes.map(formula-part).map(it => [#it]) }
  let mark = if nodes.len() == 2 { plain-text(nodes.last()) } else { "" }
  let body = if tag in ("mi", "mn", "mo", "mtext") {
    token(node)
  } else if tag == "mspace" {
    h(float(attributes.at("width", default: "0em").replace("em", "")) * 1em)
  } else if tag == "msub" {
    math.attach(math.scripts(parts.at(0)), b: parts.at(1))
  } else if tag == "msup" {
    math.attach(math.scripts(parts.at(0)), t: parts.at(1))
  } else if tag == "msubsup" {
    math.attach(math.scripts(parts.at(0)), b: parts.at(1), t: parts.at(2))
  } else if tag in ("mover", "munder") and mark != "" and (mark in lines or mark == "¯") {
    if tag == "mover" { math.overline(parts.at(0)) } else { math.underline(parts.at(0)) }
  } else if tag == "mover" and mark.clusters().len() == 1 and mark in accents {
    math.accent(parts.at(0), mark.replace("ˆ", "^").replace("˜", "~").replace("ˉ", "¯"))
  } else if mark in ("⏞", "⏟") {
    if tag == "mover" { math.overbrace(parts.at(0)) } else { math.underbrace(parts.at(0)) }
  } else if tag == "mover" {
    math.attach(math.limits(parts.at(0)), t: parts.at(1))
  } else if tag == "munder" {
    math.attach(math.limits(parts.at(0)), b: parts.at(1))
  } else if tag == "munderover" {
    math.attach(math.limits(parts.at(0)), b: parts.at(1), t: parts.at(2))
  } else if tag == "mfrac" {
    if attributes.at("linethickness", default: "") == "0" { math.vec(delim: none, ..parts) } else { math.frac(..parts) }
  } else if tag == "msqrt" {
    math.sqrt(parts.sum(default: []))
  } else if tag == "mroot" {
    math.root(parts.at(1), parts.at(0))
  } else if tag == "mphantom" {
    hide(parts.sum(default: []))
  } else if tag == "mtable" {
    let rows = nodes.map(row => row.children.filter(it => type(it) != str))
    let is-centred = rows.flatten().all(cell => cell.attributes.at("columnalign", default: "center") == "center")
    math.mat(delim: none, align: if is-centred { center } else { left }, column-gap: 0.8em, ..rows.map(row => row.map(cell => [#formula-part(cell)])))
  } else if nodes.len() > 1 and (is-fence(nodes.first(), "prefix") or is-fence(nodes.last(), "postfix")) {
    math.lr(parts.sum())
  } else {
    parts.sum(default: [])
  }
  let variant = attributes.at("mathvariant", default: "")
  if variant in variants and body != none { variants.at(variant)(body) } else { body }
}

#let formula(node) = math.equation(block: node.attributes.at("display", default: "") == "block", [#formula-part(node)])
