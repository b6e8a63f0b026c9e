cmake_minimum_required(VERSION 3.25)
project(hello NONE)

find_package(cryptovp REQUIRED)
cryptovp_add_firmware(hello SOURCES main.c)
