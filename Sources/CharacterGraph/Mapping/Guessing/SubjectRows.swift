/// Rows that are each about the character in one column, and how their other columns go with it.
struct SubjectRows {
  let subject: Column
  let columns: [Column]
  /// The columns that differ between two rows of one subject.
  let varying: [Column]
  /// The columns that hold other characters, as the subject's does.
  let others: [Column]
  /// Whether there are too many repeats for them to be namesakes.
  let repeatsOften: Bool

  init(_ subject: Column, _ columns: [Column], in list: ListGuess) {
    let owners = subject.byRow(list.rowCount)
    let repeatsOften = subject.distinct.count > 1 && subject.distinct.count * 3 <= subject.count * 2
    (self.subject, self.columns, self.repeatsOften) = (subject, columns, repeatsOften)
    varying = subject.isUnique ? [] : columns.filter { $0.disagreements(among: owners) > 0 }
    others = columns.filter { column in
      let words = column.words
      let isLikeSubject =
        words.isID && (words.isGenericReference || words.noun == subject.words.noun)
      guard column.isNumeric == subject.isNumeric, !list.records.name.contains(column.path),
        column.isText || words.isTie || isLikeSubject || column.isMutual(among: owners)
      else { return false }
      let isCalledSo =
        (repeatsOften || subject.words.isTie) && (words.isTie || words.meansCharacters)
        && !words.isTie(among: Glossary.relations)
      return (isCalledSo || subject.overlap(with: column) > 0.2)
        && column.cells.count { $0.value == owners[$0.row] } * 2 < column.count
    }
  }
}
