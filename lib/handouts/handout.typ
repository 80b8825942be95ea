// The layout of the worksheet and its answer key. All content comes as data, from sheets.py and tasks.py.

#import "parts.typ": *

#let edition = (if is-key { "Answer key" } else { "Worksheet" }) + if data.short { " (short)" }
#let terms-on-a-page = 70

#show: handout.with(edition)
#set page(footer: context footer[#edition, variant #data.variant · Boundary Lab · #counter(page).display("1 of 1", both: true)])

#let notes(run) = block(sticky: true, width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + accent), {
  let notes = run.teacher
  [*#notes.minutes minutes.* #prose(notes.objective)]
  if notes.show.len() > 0 [*What to show.* #prose(notes.show)]
  if notes.misconceptions.len() > 0 [*What to expect.* #prose(notes.misconceptions)]
  if notes.others.len() > 0 { par[*Only in the app:* #notes.others.map(((title, answer)) => [#prose(title) #text(quiet)[(#prose(answer))]]).join[ · ]] }
})

#let opening = {
  block(below: 1em, grid(
    columns: (1fr, auto), gutter: 1em, align: bottom,
    text(20pt, strong(data.title)), if is-key { text(14pt, accent, strong(edition)) } else [Name #blank(48mm)],
  ))
  if is-key {
    let half = calc.ceil(data.teacher.timetable.len() / 2)
    par[*#data.teacher.minutes minutes.* This key matches variant #data.variant. Its pictures show each card after the answer. \
      Learners open #typed(data.link)]
    grid(columns: (1fr, 1fr), gutter: 8mm, ..data.teacher.timetable.chunks(half).map(rows => table(
      columns: (auto, 1fr, auto), align: (right, left, right), stroke: (x: none, y: rule),
      ..rows.map(((start, name, minutes)) => (strong(start), name, text(quiet)[#minutes min])).flatten(),
    )))
  } else {
    par(text(9.5pt, quiet)[Answer on paper first. If you have a phone, scan the question's code, give your answer there
      and watch what happens. \ On a computer, open #typed(data.link)])
  }
}

#let quiz = {
  heading[Closing quiz]
  block(sticky: true, below: 3.5mm)[Each of these claims is a common mistake. Say what is wrong with it.]
  for item in data.quiz {
    block(breakable: false, above: 3.5mm, {
      block[#badge#prose(item.claim) #h(4pt) #box(tag(item.lesson))]
      if is-key { answer(prose(item.teacher)) } else { writing-lines(2) }
    })
  }
}

#let reference = {
  set text(9pt)
  if data.formulas.len() > 0 {
    block(breakable: false, above: 1.5em, {
      heading[Formulas]
      show math.equation: math.display
      show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
      grid(
        columns: (auto, 1fr, auto, 1fr), column-gutter: 8pt, row-gutter: 9pt, align: horizon,
        ..data.formulas.map(((name, formula)) => (strong(prose(name)), fitted(box(prose(formula))))).flatten(),
      )
    })
  }
  block(breakable: data.terms.len() > terms-on-a-page, above: 1.5em, {
    if data.terms.len() > 0 {
      heading[Glossary]
      set par(leading: 0.4em)
      grid(columns: (1fr,) * 3, gutter: 5mm, ..data.terms.chunks(calc.ceil(data.terms.len() / 3)).map(terms => {
        for (name, meaning) in terms { block(spacing: 0.75em)[*#name:* #prose(meaning)] }
      }))
    }
    block(above: 1em, text(7.5pt, quiet)[*Data.* #data.credits])
  })
}

#opening
#for run in data.runs {
  if is-key or run.tasks.len() > 0 { heading(run.title) }
  if is-key { notes(run) } else if run.tasks.len() > 0 and run.idea.len() > 0 { block(sticky: true, below: 4mm, prose(run.idea)) }
  for each in run.tasks {
    task(each)
    if each != data.runs.last().tasks.at(-1, default: none) { v(1fr) } // what a page has left over is shared out
  }
}
#if data.quiz.len() > 0 { block(breakable: is-key, above: 1.3em, quiz) }
#reference
#v(100fr)
