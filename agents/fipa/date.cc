#include "agents/fipa/date.h"

#include <algorithm>
#include <charconv>
#include <ctime>

#include <fmt/format.h>

namespace tandem::fipa {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;

constexpr chrono::days kRelativeMonth(30);
constexpr chrono::days kRelativeYear(365);

struct Fields {
  unsigned year, month, day, hour, minute, second, millisecond;

  [[nodiscard]] chrono::milliseconds time_of_day() const {
    return hour * 1h + minute * 1min + second * 1s + millisecond * 1ms;
  }
};

std::optional<Fields> ReadFields(std::string_view word) {
  constexpr std::string_view kForm = "00000000T000000000";
  const auto fits = [](char letter, char form) {
    return form == 'T' ? letter == 'T' : '0' <= letter && letter <= '9';
  };
  if (word.size() > kForm.size() + 1 ||
      !std::ranges::equal(word.substr(0, kForm.size()), kForm, fits)) {
    return std::nullopt;
  }
  const auto at = [&](std::size_t start, std::size_t length) {
    unsigned value = 0;
    std::from_chars(word.data() + start, word.data() + start + length, value);
    return value;
  };
  return Fields{at(0, 4), at(4, 2), at(6, 2), at(9, 2), at(11, 2), at(13, 2), at(15, 3)};
}

std::string WriteFields(long years, long months, long days, chrono::milliseconds time_of_day) {
  const chrono::hh_mm_ss time(time_of_day);
  return fmt::format("{:04}{:02}{:02}T{:02}{:02}{:02}{:03}", years, months, days,
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count());
}

}  // namespace

std::optional<Date> ReadDate(std::string_view word) {
  const std::optional<Fields> read = ReadFields(word);
  if (!read) return std::nullopt;
  std::tm parts{.tm_sec = static_cast<int>(read->second),
                .tm_min = static_cast<int>(read->minute),
                .tm_hour = static_cast<int>(read->hour),
                .tm_mday = static_cast<int>(read->day),
                .tm_mon = static_cast<int>(read->month) - 1,
                .tm_year = static_cast<int>(read->year) - 1900,
                .tm_isdst = -1};
  const std::time_t seconds = word.ends_with('Z') ? timegm(&parts) : std::mktime(&parts);
  return Date(seconds * 1s + read->millisecond * 1ms);
}

std::optional<chrono::milliseconds> ReadRelativeTime(std::string_view word) {
  if (!word.starts_with('+') && !word.starts_with('-')) return std::nullopt;
  const std::optional<Fields> read = ReadFields(word.substr(1));
  if (!read) return std::nullopt;
  const chrono::milliseconds time = read->year * kRelativeYear + read->month * kRelativeMonth +
                                    chrono::days(read->day) + read->time_of_day();
  return word.starts_with('-') ? -time : time;
}

std::string WriteDate(Date date) {
  date = std::clamp<Date>(date, chrono::sys_days(0y / 1 / 1), chrono::sys_days(9999y / 12 / 31));
  const chrono::sys_days midnight = chrono::floor<chrono::days>(date);
  const chrono::year_month_day day(midnight);
  return WriteFields(static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()), date - midnight) +
         'Z';
}

std::string WriteRelativeTime(chrono::milliseconds time) {
  const auto size = std::min<chrono::milliseconds>(chrono::abs(time), 9999 * kRelativeYear);
  const chrono::days days = chrono::floor<chrono::days>(size);
  return (time < 0ms ? '-' : '+') +
         WriteFields(days / kRelativeYear, days % kRelativeYear / kRelativeMonth,
                     (days % kRelativeYear % kRelativeMonth).count(), size - days);
}

}  // namespace tandem::fipa
