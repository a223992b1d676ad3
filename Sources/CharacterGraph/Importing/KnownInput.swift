import CharacterGraphSupport

/// One of an import's inputs, and what it is known by next time: hashes of its path and its bytes.
struct KnownInput {
  /// Reading it to its end gives the hash of its bytes.
  let input: ImportInput
  private let place: Int64?
  private let content = Monitor<Int64?>(nil)

  /// - Parameter folder: The database's. A file in it stays known when the two are moved together.
  init(_ original: ImportInput, folder: String?) {
    if case .file(let path) = original.origin, !original.mayStall {
      place = Digest(FilePaths.path(of: path, from: folder)).value
    } else {
      place = nil
    }
    // Its start is read for each look ahead, and hashed only the first time.
    let hashed = Monitor((digest: Digest(), count: 0))
    input = original.filtered { [content] read in
      var offset = 0
      return { buffer in
        let count = try read(buffer)
        hashed.withLock { hashed in
          let known = min(hashed.count - offset, count)
          hashed.digest.add(UnsafeRawBufferPointer(rebasing: buffer[known..<count]))
          hashed.count += count - known
          if count == 0 { content.withLock { $0 = hashed.digest.value } }
        }
        offset += count
        return count
      }
    }
  }

  func stored(for source: SourceKey, at address: ImportJob.Address?) -> SourceTable.Input {
    guard let address else {
      return SourceTable.Input(
        source: source, form: .file, place: place, content: content.withLock { $0 })
    }
    return SourceTable.Input(
      source: source, form: address.filter.isEmpty ? .address : .filter,
      place: Digest(address.list + address.filter).value)
  }
}

extension FilePaths {
  /// From `folder` if the file lies in it, and else from the root.
  package static func path(of file: String, from folder: String?) -> String {
    let path = absolute(file)
    guard let start = folder.map({ $0 + "/" }), path.utf8.starts(with: start.utf8) else {
      return path
    }
    return String(decoding: path.utf8.dropFirst(start.utf8.count), as: UTF8.self)
  }
}
