import CharacterGraphSupport

/// Text that is not a table, or is past one of the limits.
struct CSVFault: Error, Equatable {
  enum Reason: Equatable {
    case unclosedQuote
    case textAfterQuote
    case invalidUTF8
    case rowTooLarge
    case tooManyColumns
    /// No row near the top is a header, and the rows are no edge list. These are the first row's cells.
    case noHeader([String])
    case repeatedColumn(String)
    case tooManyCells(Int, columns: Int)
    /// The end of a table that was copied out of Markdown.
    case codeFence
    /// A quoted cell of a tab-separated table that has both tabs and line ends in it.
    case quoteAroundRows
    case invalidJSON(column: String)
  }

  let reason: Reason
  let line: Int

  init(_ reason: Reason, line: Int) {
    self.reason = reason
    self.line = line
  }
}

enum CSVLimits {
  static let rowSize = 32 << 20
  /// As many as a spreadsheet has.
  static let columns = 16_384
}

extension GraphError {
  init(_ fault: CSVFault, file: String) {
    let (problem, remedy): (String, Phrase?) =
      switch fault.reason {
      case .unclosedQuote:
        ("a quote opens here and is never closed", "Inside a quoted cell, write each quote twice.")
      case .textAfterQuote:
        ("a cell goes on after its closing quote", "Inside a quoted cell, write each quote twice.")
      case .invalidUTF8:
        (
          "this text is not UTF-8",
          "Save it as CSV UTF-8 or, if it is Windows text, add \(.encoding, "windows-1252")."
        )
      case .rowTooLarge:
        (
          "this row is larger than the limit of \(CSVLimits.rowSize >> 20) MB",
          "Look for a quote that is never closed."
        )
      case .tooManyColumns:
        ("this row has more than \(Wording.count(CSVLimits.columns, "column"))", nil)
      case .noHeader(let cells):
        (
          "there is no header with an id, a name, or a source and a target"
            + (cells.isEmpty
              ? "" : "; the cells here are \(Wording.list(cells.map(Wording.quoted)))"),
          "If that is the header, say which column is which with \(.id) and \(.name), or \(.source) and \(.target). If not, add one, such as: \(cells.count == 1 ? "name" : "source,target or id,name")"
        )
      case .repeatedColumn(let name):
        ("two columns are called \(Wording.quoted(name))", "Rename one of them.")
      case .tooManyCells(let count, let columns):
        (
          "this row has \(count) cells, and the header has \(columns)",
          "Put a cell that holds the delimiter in quotes."
        )
      case .codeFence:
        ("this row is a Markdown code fence", "Delete the ``` lines, and any text around them.")
      case .quoteAroundRows:
        (
          "a quote opens here and closes in a later row",
          "If the quote is part of the text, put the cell in quotes and write that one twice."
        )
      case .invalidJSON(let column):
        (
          "the cell under \(Wording.clipped(column)) is not JSON",
          "A list in a cell is written as in JSON, with double quotes."
        )
      }
    self.init(
      .invalidInput, "\(problem)", advice: remedy,
      at: SourcePlace(file: file, line: fault.line, column: 1))
  }
}
