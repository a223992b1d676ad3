import CharacterGraphSupport

/// The cells of one row, without their quotes. Its memory is used again for the next row.
struct CSVRow: ~Copyable {
  /// The cells, one after another.
  var text = FlatArray<UInt8>()
  /// Where each cell ends in `text`.
  var ends = FlatArray<Int>()
  /// The line that the row starts on.
  var line = 1

  var count: Int { ends.count }

  /// A cell without the white space around it.
  @inline(__always)
  subscript(column: Int) -> Bytes {
    text.bytes.part((column == 0 ? 0 : ends[column &- 1])..<ends[column]).trimmed
  }

  /// How many cells there are up to the last one that is filled. It is 0 for a blank row.
  @inline(__always)
  var width: Int {
    var width = count
    while width > 0, self[width &- 1].isEmpty { width &-= 1 }
    return width
  }

  var cells: [String] { (0..<width).map { self[$0].string } }

  /// The cells as a header's. Some tools write theirs as a comment, and each of several files that
  /// were joined brings its own byte-order mark.
  var headerCells: [String] {
    var cells = cells
    guard let first = cells.first else { return [] }
    cells[0] = first.replacingScalars { $0 == "\u{FEFF}" ? "" : nil }
    if cells[0].hasPrefix("# ") { cells[0] = String(cells[0].dropFirst()).trimmed }
    return cells
  }
}
