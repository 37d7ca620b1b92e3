// Precompiled for the unit tests. Sources still include what they use.
#include <boost/test/unit_test.hpp>

#include "core/pch/standard.hpp"
