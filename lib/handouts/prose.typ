// Sets the Markdown that prose.py has parsed.

#import "mathml.typ": mathml

// Shrinks what would be too wide.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) }
})

#let formula(node) = math.equation(mathml(node), block: true)

#let prose(nodes) = for node in nodes {
  let kind = node.kind
  let children = node.at("children", default: ())
  if kind == "math_inline" { box(math.equation(mathml(node))) }
  else if kind == "math_block" { block(width: 100%, align(center, fitted(formula(node)))) }
  else if kind == "paragraph" { prose(children); parbreak() }
  else if kind == "strong" { strong(prose(children)) }
  else if kind == "em" { emph(prose(children)) }
  else if kind == "softbreak" { [ ] }
  else if kind == "hardbreak" { linebreak() }
  else if kind in ("code_inline", "fence") { raw(node.text) }
  else if kind == "bullet_list" { list(..children.map(item => prose((item,)))) }
  else if kind == "ordered_list" { enum(..children.map(item => prose((item,)))) }
  else if kind == "table" {
    let rows = children.map(section => section.children).join()
    let cells = rows.map(row => row.children.map(cell => prose((cell,))))
    block(breakable: false, table(
      columns: cells.first().len(), align: right, ..cells.first().map(strong), ..cells.slice(1).flatten(),
    ))
  }
  else if "children" in node { prose(children) }
  else { node.text }
}
