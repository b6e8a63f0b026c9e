cryptovp_test(test_profile
    SOURCES bus_test.cpp calls_test.cpp output_test.cpp
    LINKS platform_profile nlohmann_json::nlohmann_json)
