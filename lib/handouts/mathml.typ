// Sets a formula from its MathML tree.

#let mathml(node) = {
  let kind = node.kind
  let parts = node.at("children", default: ()).map(mathml)
  if kind in ("math_inline", "math_block", "mrow", "mstyle") { parts.join() }
  else if kind == "mfrac" { math.frac(..parts) }
  else if kind == "msqrt" { math.sqrt(parts.join()) }
  else if kind == "mroot" { math.root(..parts.rev()) }
  else if kind in ("msup", "mover") { math.attach(parts.at(0), t: parts.at(1)) }
  else if kind in ("msub", "munder") { math.attach(parts.at(0), b: parts.at(1)) }
  else if kind in ("msubsup", "munderover") { math.attach(parts.at(0), b: parts.at(1), t: parts.at(2)) }
  else if kind == "mspace" { h(float(node.at("width", default: "0em").trim("em")) * 1em) }
  else if kind in ("mn", "mtext") { text(node.text) }
  else if kind in ("mi", "mo") { if node.text.clusters().len() == 1 [#symbol(node.text)] else { math.op(node.text) } }
  else { panic("a formula uses " + kind + ", which paper can't show") }
}
