// The layout of a test's versions and of their key. All content comes as data, from exams.py.

#import "parts.typ": *

// Nothing here measures its content: over forty versions, that doubles the time and the memory.
#let on-a-page = 5
#let page-room = 215mm // on the smaller paper, below the heading
#let inset = 2.5mm

#let plot-pixel(picture, room) = {
  let pixels = picture.panels.map(panel => size-of(panel.svg, "height") + if panel.title != "" { 22 } else { 0 }).sum()
  calc.min(0.58pt, (room - 2 * inset - if picture.readouts.len() > 0 { 4mm } else { 0mm }) / pixels)
}

#let table-width(given) = {
  let letters = array.zip(given.header, ..given.rows).map(column => calc.max(..column.map(cell => cell.clusters().len())))
  calc.min(100, calc.max(1.5 * given.title.len(), 1.75 * letters.sum() + 4 * letters.len())) * 1mm
}

// It has no title, which would name the method.
#let question(place, task, room) = {
  let (picture, columns, shown) = (task.picture, (), ())
  if picture.panels.len() > 0 {
    let pixel = plot-pixel(picture, room)
    columns.push(pixel * calc.max(..picture.panels.map(panel => size-of(panel.svg, "width"))))
    shown.push(align(center, panels(picture, pixel: pixel) + readouts(picture)))
  }
  if picture.table != none {
    columns.push(table-width(picture.table))
    shown.push(align(right, text(9.5pt, titled(picture.table, room: 2.4pt))))
  }
  let asked = {
    prose(task.question)
    options(task, lettered: true)
    if task.blanks.len() > 0 { block(above: 4.5mm, blanks(task, width: if task.blanks.len() > 1 { 15mm } else { 28mm })) }
  }
  block(breakable: false, spacing: 0pt, inset: (y: inset), stroke: (top: rule),
    grid(columns: (13pt, 1fr, ..columns), column-gutter: 2.5mm, numbered[#(place + 1)], asked, ..shown))
  v(if task.blanks.len() > 0 { 3fr } else { 1fr }) // what a page has left over is room to work
}

#let top(variant) = block(spacing: 0pt, inset: (bottom: 3mm), {
  grid(
    columns: (1fr, auto), gutter: 1em, align: bottom,
    [#text(17pt, strong(data.title)) \ #text(11pt, accent)[*Test, version #variant*]], [Name #blank(62mm)],
  )
  text(9.5pt, quiet)[You may use a calculator. Show your working under each question, and keep three decimals if you round.]
})

#let version(variant, tasks) = {
  let (count, tasks) = (tasks.len(), tasks.enumerate())
  let split = if count < on-a-page { count } else { calc.div-euclid(count, 2) }
  let room = page-room / calc.max(split, count - split)
  set page(footer: footer[Test, version #variant])
  top(variant)
  for each in tasks.slice(0, split) { question(..each, room) }
  // Printed on both sides, each version then begins on a sheet of its own.
  if split < count or data.variants.len() > 1 {
    align(right, text(8.5pt, quiet, if split < count [Please turn over.]))
    pagebreak()
    if split == count { text(quiet)[More room to work] }
    for each in tasks.slice(split) { question(..each, room) }
  }
  let last-page = 2 * (variant - data.variants.first() + 1)
  place(context assert(here().page() <= last-page, message: "A version needs more than two pages."))
}

#let key() = {
  let (skills, answers, worked) = data.teacher
  set page(footer: context footer[Test key · Boundary Lab · #counter(page).display("1 of 1", both: true)])
  grid(columns: (1fr, auto), gutter: 1em, align: bottom, text(20pt, strong(data.title)), text(14pt, accent)[*Test key*])
  par[Accept anything in the range under a number. A number with no range must be exact.
    Several numbers are in the order of their blanks, and a question is right if all of them are.]
  let cell(numbers) = numbers.map(((number, range)) => [*#number*] + if range != "" [\ #text(6.8pt, quiet, range)]).join(linebreak())
  text(8.5pt, {
    set par(leading: 0.3em)
    table(
      columns: (auto,) + (1fr,) * skills.len(), align: center + horizon, inset: (x: 1.5pt, y: 3pt),
      fill: (column, row) => if row == 0 or column == 0 { tint },
      table.header(text(7pt)[Version], ..skills.enumerate(start: 1).map(((place, skill)) => table.cell(align: alignment.top)[*#place* \ #text(7pt, skill)])),
      ..data.variants.zip(answers).map(((variant, row)) => ([*#variant*], ..row.map(cell))).flatten().map(table.cell.with(breakable: false)),
    )
  })
  heading[Version #data.variants.first(), worked out]
  for each in worked { task(each, given: each.picture) }
}

#show: handout.with(if is-key { "Test key" } else { "Test" })
#if is-key { key() } else {
  for (variant, tasks) in data.variants.zip(data.versions) { version(variant, tasks) }
}
