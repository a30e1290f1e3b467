#pragma once

#include <functional>

#include "analysis/sections/sections.hpp"

// What several sections are made of.

namespace lowstar::report {

using figures::Axis;
using figures::Figure;
using figures::Panel;
using figures::Scale;
using figures::Series;
using figures::Shape;
using figures::Unit;
using tables::Entry;
using tables::Row;
using tables::Table;
using tables::Tone;

Entry name_entry(const Contender& contender);
Entry status_entry(Status status);
/// Its time, or what kept it from having one.
Entry outcome_entry(const Case& one);
Entry speed_up_entry(double ratio, bool is_tied);

/// Calls `visit` on each case of a data set, in the order of `contenders`.
void for_each_case(const Subject& subject, const std::vector<Contender>& contenders,
                   const std::function<void(const Contender&, const Case&)>& visit);
void for_each_case(const Study& study,
                   const std::function<void(const Subject&, const Contender&, const Case&)>& visit);

/// An axis with a row for each name.
Axis row_axis(const std::vector<std::string>& names);

/// Such as "1e-2".
std::string error_text(double error);

/// What the records of a data set quote from the literature, once each.
std::vector<const PublishedResult*> published_on(const Subject& subject);
/// Whether a published result is for this algorithm, or for its GPU form, run to the end.
bool is_counterpart(const PublishedResult& published, const Record& record);
/// An empty series of hollow points, labelled with their hardware, in their counterpart's colour.
Series published_series(const PublishedResult& published, const Subject& subject,
                        const Study& study);

}  // namespace lowstar::report
