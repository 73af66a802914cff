import Foundation

/// An all-day event has no zone, and EventKit shows it in this process's own. Using that one zone
/// in both directions is what keeps a date the same. The user's calendar may not be Gregorian.
private func localCalendar() -> Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = NSTimeZone.default
    return calendar
}

/// The first moment of the day that lies `offset` days after a YYYY-MM-DD date.
func firstMoment(of text: String, offset: Int = 0) throws -> Date {
    let numbers: [Int] = text.split(separator: "-").compactMap { part in Int(part) }
    guard numbers.count == 3 else {
        throw BridgeFailure(code: "BRIDGE_PROTOCOL_ERROR", message: "The date is not YYYY-MM-DD.")
    }
    let calendar = localCalendar()
    // Noon exists on every day; in some zones a change of clocks skips midnight.
    let parts = DateComponents(year: numbers[0], month: numbers[1], day: numbers[2], hour: 12)
    let noon: Date = try need(calendar.date(from: parts), "date")
    let shifted: Date = try need(calendar.date(byAdding: .day, value: offset, to: noon), "date")
    return calendar.startOfDay(for: shifted)
}

func plainDate(of moment: Date) -> String {
    let calendar = localCalendar()
    let year = calendar.component(.year, from: moment)
    let month = calendar.component(.month, from: moment)
    let day = calendar.component(.day, from: moment)
    return String(format: "%04ld-%02ld-%02ld", year, month, day)
}
